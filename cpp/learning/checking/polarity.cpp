#include "learning/checking/polarity.h"

namespace paramatch::learning {
namespace {

constexpr int kMostWordsAsked = 4;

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
  Polarity(const Statistics& statistics, const SegmentPair& pair, const Coverage& coverage,
           const SegmentPair& stored)
      : statistics_(statistics),
        lexical_(statistics),
        pair_(pair),
        stored_(stored),
        coverage_(coverage) {}

  std::optional<Fault> negation_left_behind() const {
    const int first = negation_from(0);
    if (first < 0) return std::nullopt;
    for (const int at : words_only_in(pair_.source, stored_.source)) {
      if (mostly_negates(pair_.source, at)) return std::nullopt;
    }
    if (gained(kSource) < 0 && !is_negative()) return fault(kTarget, first);
    if (!statistics_.trained() || gained(kTarget) < 0) return std::nullopt;
    for (const int i : words_only_in(stored_.source, pair_.source)) {
      const CorpusToken& gone = stored_.source.tokens[i];
      const int place =
          gone.linked() ? gone.first : i * pair_.target.size() / stored_.source.size();
      // Where the negation has a reason to stay, more is asked.
      const bool has_reason = is_negative() && !is_only_negated_before(i, place);
      if (has_reason ? !mostly_negates(stored_.source, i) : !lexical_.may_cause_negation(gone.word))
        continue;
      const int next = negation_from(place);
      return fault(kTarget, next < 0 ? first : next);
    }
    return std::nullopt;
  }

  std::optional<Fault> negation_not_brought() const {
    if (!statistics_.trained() || gained(kSource) != 0 || gained(kTarget) > 0) return std::nullopt;
    for (const int at : words_only_in(pair_.source, stored_.source)) {
      const int j = coverage_[kSource][at].partner;
      if (j >= 0 && !coverage_[kTarget][j].is_negation &&
          lexical_.needs_negation(kTarget, pair_.source.tokens[at].word,
                                  pair_.target.tokens[j].word))
        return fault(kSource, at);
    }
    return std::nullopt;
  }

  // "Impossible" stands for "could not", and so is no translation of "could".
  std::optional<Fault> negative_word_without_cause() const {
    if (!statistics_.trained()) return std::nullopt;
    const bool has_lost_one = gained(kSource) < 0 && gained(kTarget) >= 0;
    for (int j = 0; j < pair_.target.size(); ++j) {
      const CoveredWord& word = coverage_[kTarget][j];
      if (!word.is_content || word.partner < 0) continue;
      const WordId source = pair_.source.tokens[word.partner].word;
      const bool is_new =
          !std::ranges::count(stored_.target.parts, pair_.target.parts[j].key, &Subword::key);
      if ((has_lost_one || (is_new && statistics_.is_function_word(kSource, source))) &&
          lexical_.stands_for_negation(pair_.target.tokens[j].word, pair_.source, word.partner))
        return fault(kTarget, j);
    }
    return std::nullopt;
  }

 private:
  bool is_negative() const {
    return std::ranges::any_of(coverage_[kSource], &CoveredWord::is_negation);
  }

  // "It does not cover them, unless they are used" is "elle ne …, à moins qu'ils ne soient". Both
  // sides have one before the stored source's word, and only the target has one after it.
  bool is_only_negated_before(int i, int place) const {
    for (int at = i; at < stored_.source.size(); ++at) {
      if (lexical_.negates(kSource, stored_.source, at)) return false;
    }
    return negation_from(0) < place && negation_from(place) >= 0;
  }

  Fault fault(Side side, int at) const {
    return fault_at(FaultKind::kNegation, pair_, side, {at, at + 1});
  }

  bool mostly_negates(const Segment& source, int at) const {
    return lexical_.mostly_causes_negation(source.tokens[at].word);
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
      for (int at = 0; at < text.size(); ++at) found += lexical_.negates(side, text, at);
      return found;
    };
    return count(side_of(pair_, side)) - count(side_of(stored_, side));
  }

  const Statistics& statistics_;
  const Lexical lexical_;
  const SegmentPair &pair_, &stored_;
  const Coverage& coverage_;
};

}  // namespace

std::optional<Fault> find_turned_sense(const Statistics& statistics, const SegmentPair& pair,
                                       const Coverage& coverage, const SegmentPair& stored) {
  const Polarity polarity(statistics, pair, coverage, stored);
  if (const auto fault = polarity.negation_left_behind()) return fault;
  if (const auto fault = polarity.negation_not_brought()) return fault;
  return polarity.negative_word_without_cause();
}

}  // namespace paramatch::learning
