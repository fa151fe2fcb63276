#include "learning/checking/lexical.h"

namespace paramatch::learning {

// Of the units that have the words and no negation on the other side, the share with one on this.
float Lexical::count_negated(Side side, WordId source, std::optional<WordId> target) const {
  const uint32_t samples = side == kSource ? 128 : 32;  // few units of "could" have "impossible"
  // One unit is enough to doubt a wording that lacks its negation: "lues" for "unread".
  const int fewest = side == kTarget && target ? 1 : 2;
  const Bitext& bitext = *statistics_.bitext;
  const SuffixArray& phrases = statistics_.phrases;
  std::vector<SuffixArray::Place> places;
  phrases.sample(bitext, phrases.extend(bitext, {}, source), samples, places);
  int all = 0, negated = 0;
  for (const SuffixArray::Place& place : places) {
    const auto is_negated = [&](int which) {
      return std::ranges::any_of(bitext.side(which, place.unit), [&](const CorpusToken& token) {
        return negates(which, token.word);
      });
    };
    const auto is_it = [&](const CorpusToken& token) {
      return statistics_.is_form(token.word, *target) || statistics_.is_form(*target, token.word);
    };
    if (target && std::ranges::none_of(bitext.target(place.unit), is_it)) continue;
    if (is_negated(1 - side)) continue;
    ++all;
    negated += is_negated(side);
  }
  return negated < fewest ? 0 : static_cast<float>(negated) / static_cast<float>(all);
}

}  // namespace paramatch::learning
