#include "learning/checking/opposites.h"

#include "learning/corpus/sorted_words.h"

namespace paramatch::learning {
namespace {

constexpr float kLeastChanceOfNegation = 0.75F;
constexpr int kShortestPrefix = 2, kLongestPrefix = 3;

// The memory has it with this counterpart only beside a negation, as in "non valide".
bool lacks_negation(const Statistics& statistics, const SegmentPair& pair, const Coverage& coverage,
                    int side, int at, bool is_counted) {
  const int partner = coverage[side][at].partner;
  if (partner < 0 || coverage[1 - side][partner].partner != at) return false;
  const Vocabulary& vocabulary = statistics.vocabulary();
  const auto uses =
      statistics.negations.of_link(side, vocabulary.stem(side_of(pair, side).tokens[at].word),
                                   vocabulary.stem(side_of(pair, 1 - side).tokens[partner].word));
  return uses.chance(is_counted) >= kLeastChanceOfNegation &&
         !is_near_negation(coverage, side, at) && !is_near_negation(coverage, 1 - side, partner) &&
         !has_spare_negation(coverage, 1 - side);
}

// The source has the usual source of the target's word at `j` only without its prefix.
bool has_bare_source(const Statistics& statistics, const SegmentPair& pair,
                     const Coverage& coverage, int j, WordId usual) {
  const Vocabulary& vocabulary = statistics.vocabulary();
  const TextView whole = vocabulary.spelling(usual);
  bool has_one = false;
  for (int i = 0; i < pair.source.size(); ++i) {
    const WordId word = pair.source.tokens[i].word;
    if (vocabulary.stem(word) == vocabulary.stem(usual)) return false;
    if (!vocabulary.is_word(word)) continue;
    const TextView bare = vocabulary.spelling(word);
    const int partner = coverage[kSource][i].partner;
    const int prefix = length(whole) - length(bare);
    has_one |= prefix >= kShortestPrefix && prefix <= kLongestPrefix &&
               length(bare) >= kShortestContentWord && starts_folded(whole.substr(prefix), bare) &&
               (partner < 0 || partner == j) &&
               Lexical(statistics).negations_near(pair.source, i) == 0;
  }
  // "Valido" has "invalid" for its usual source too, but only after "non".
  return has_one &&
         !Lexical(statistics).needs_negation(kTarget, usual, pair.target.tokens[j].word) &&
         !is_near_negation(coverage, kTarget, j) && !has_spare_negation(coverage, kSource);
}

}  // namespace

std::vector<Fault> find_opposites(const Statistics& statistics, const SegmentPair& pair,
                                  const Coverage& coverage, bool is_counted) {
  if (!statistics.trained()) return {};
  std::vector<Fault> faults;
  const auto add = [&](Side side, int at, WordId negative) {
    faults.push_back(fault_at(FaultKind::kOpposite, pair, side, {at, at + 1}));
    faults.back().usual = statistics.vocabulary().spelling(negative);
  };
  for (const Side side : {kSource, kTarget}) {
    const Segment& text = side_of(pair, side);
    for (int at = 0; at < text.size(); ++at) {
      const WordId word = text.tokens[at].word;
      if (!statistics.vocabulary().is_word(word)) continue;
      const WordId usual = side == kTarget ? statistics.usual_counterpart(side, word) : kUnknown;
      if (usual != kUnknown && has_bare_source(statistics, pair, coverage, at, usual)) {
        add(side, at, usual);
      } else if (lacks_negation(statistics, pair, coverage, side, at, is_counted)) {
        add(side, at, word);
      }
    }
  }
  return faults;
}

}  // namespace paramatch::learning
