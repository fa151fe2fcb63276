#include "learning/checking/polarity.h"

namespace paramatch::learning {
namespace {

constexpr uint32_t kPolaritySamples = 32;
constexpr int kMostWordsAsked = 4, kFewestNegated = 2;
// Of a word's units, so many are negated if it may be the cause of a negation, or must have one.
constexpr float kLeastShareIfCause = 0.25F, kLeastShareIfNeeded = 0.6F;

// The first few words of a source that another lacks.
std::vector<int> words_only_in(const Segment& source, const Segment& other) {
  std::vector<int> found;
  for (int at = 0; at < source.size() && length(found) < kMostWordsAsked; ++at) {
    const Subword& part = source.parts[at];
    if (part.kind == Kind::kWord && !std::ranges::count(other.parts, part.key, &Subword::key))
      found.push_back(at);
  }
  return found;
}

class Polarity {
 public:
  Polarity(const Statistics& statistics, const Negations& negations, const SegmentPair& pair,
           const Coverage& coverage, const SegmentPair& stored)
      : statistics_(statistics),
        lexical_(statistics, negations),
        pair_(pair),
        stored_(stored),
        coverage_(coverage) {}

  std::optional<Fault> negation_left_behind() const {
    const int first = negation_from(0);
    if (first < 0) return std::nullopt;
    if (gained(kSource) < 0 && std::ranges::none_of(coverage_[kSource], &CoveredWord::is_negation))
      return fault(kTarget, first);
    if (!statistics_.trained() || gained(kTarget) < 0) return std::nullopt;
    for (const int i : words_only_in(stored_.source, pair_.source)) {
      if (negated_share(stored_.source, i, std::nullopt) < kLeastShareIfCause) continue;
      const int next = negation_from(i * pair_.target.size() / stored_.source.size());
      return fault(kTarget, next < 0 ? first : next);
    }
    return std::nullopt;
  }

  std::optional<Fault> negation_not_brought() const {
    if (!statistics_.trained() || gained(kSource) != 0 || gained(kTarget) > 0) return std::nullopt;
    for (const int at : words_only_in(pair_.source, stored_.source)) {
      const int j = coverage_[kSource][at].partner;
      if (j >= 0 && !coverage_[kTarget][j].is_negation &&
          negated_share(pair_.source, at, WordId{pair_.target.tokens[j].word}) >=
              kLeastShareIfNeeded)
        return fault(kSource, at);
    }
    return std::nullopt;
  }

 private:
  Fault fault(Side side, int at) const {
    return fault_at(FaultKind::kNegation, pair_, side, {at, at + 1});
  }

  // The target's next one, or -1.
  int negation_from(int j) const {
    while (j < pair_.target.size() && !coverage_[kTarget][j].is_negation) ++j;
    return j < pair_.target.size() ? j : -1;
  }

  // Negations, against the stored pair.
  int gained(Side side) const {
    const auto count = [&](const Segment& text) {
      int found = 0;
      for (int at = 0; at < text.size(); ++at)
        found += lexical_.word(side, text.tokens[at].word, text.parts[at].key, true).is_negation;
      return found;
    };
    return count(side_of(pair_, side)) - count(side_of(stored_, side));
  }

  // Of the units that have a word of the source and no negation there, the share whose target has
  // one. With a `translation`, only targets that have it count.
  float negated_share(const Segment& source, int at, std::optional<WordId> translation) const {
    const SuffixArray& phrases = statistics_.phrases;
    std::vector<SuffixArray::Place> places;
    phrases.sample(*statistics_.bitext,
                   phrases.find(*statistics_.bitext, source.tokens, {at, at + 1}), kPolaritySamples,
                   places);
    int all = 0, negated = 0;
    for (const SuffixArray::Place& place : places) {
      const Sentence target = statistics_.bitext->target(place.unit);
      const auto is_it = [&](const CorpusToken& token) {
        return WordId{token.word} == translation;
      };
      if (translation && std::ranges::none_of(target, is_it)) continue;
      if (is_negated(kSource, statistics_.bitext->source(place.unit))) continue;
      ++all;
      negated += is_negated(kTarget, target);
    }
    return negated < kFewestNegated ? 0 : static_cast<float>(negated) / static_cast<float>(all);
  }

  bool is_negated(Side side, Sentence sentence) const {
    return std::ranges::any_of(sentence, [&](const CorpusToken& token) {
      return lexical_.word(side, token.word).is_negation;
    });
  }

  const Statistics& statistics_;
  const Lexical lexical_;
  const SegmentPair &pair_, &stored_;
  const Coverage& coverage_;
};

}  // namespace

std::optional<Fault> find_turned_sense(const Statistics& statistics, const Negations& negations,
                                       const SegmentPair& pair, const Coverage& coverage,
                                       const SegmentPair& stored) {
  const Polarity polarity(statistics, negations, pair, coverage, stored);
  const std::optional<Fault> left = polarity.negation_left_behind();
  return left ? left : polarity.negation_not_brought();
}

}  // namespace paramatch::learning
