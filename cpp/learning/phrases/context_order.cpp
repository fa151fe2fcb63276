#include "learning/phrases/context_order.h"

#include <numeric>

namespace paramatch::learning {

// Nothing is compared. With the tokens sorted by n words, their neighbours come in order of all but
// their first word, so dealing those out by that word sorts them by n + 1.
ContextOrder::ContextOrder(const Bitext& bitext, Side side, const UnitNumbers& units,
                           Reading reading, int words)
    : buckets(bitext.vocabulary.size() + 1) {
  constexpr size_t kAhead = 24;
  constexpr WordId kLateWord = UINT16_MAX;
  const bool forwards = reading == Reading::kForwards;
  const std::vector<CorpusToken>& tokens = bitext.tokens[side];
  // Each unit's tokens, and the kBoundary where reading ends. The first unit's may be at -1.
  const auto for_each_token = [&](auto visit) {
    for (const uint32_t unit : units) {
      const uint32_t start = bitext.starts[side][unit], end = bitext.starts[side][unit + 1] - 1;
      visit(forwards ? end : start - 1, kBoundary);
      for (uint32_t at = start; at < end; ++at) visit(at, tokens[at].word);
    }
  };
  // Reading at random takes the time, and most words fit in a third of a token's bytes.
  std::vector<uint16_t> early_words(tokens.size(), kBoundary);
  for_each_token([&](uint32_t at, WordId word) {
    ++buckets[word + 1];
    if (word != kBoundary) early_words[at] = static_cast<uint16_t>(std::min(word, kLateWord));
  });
  std::partial_sum(buckets.begin(), buckets.end(), buckets.begin());
  std::vector<uint32_t> sorted(buckets.back()), next = buckets;
  for_each_token([&](uint32_t at, WordId word) { sorted[next[word]++] = at; });

  std::vector<uint32_t> deeper = sorted;
  const auto neighbour_of = [&](size_t k) {
    const uint32_t at = forwards ? sorted[k] - 1 : sorted[k] + 1;
    return std::min(at, narrow(tokens.size() - 1));  // the last token is a kBoundary too
  };
  for (int depth = 1; depth < words; ++depth) {
    next = buckets;
    for (size_t k = 0; k < sorted.size(); ++k) {
      prefetch(&early_words[neighbour_of(std::min(k + kAhead, sorted.size() - 1))]);
      const uint32_t at = neighbour_of(k);
      const WordId word = early_words[at] == kLateWord ? WordId{tokens[at].word} : early_words[at];
      if (word != kBoundary) deeper[next[word]++] = at;
    }
    sorted.swap(deeper);
  }
  deeper = std::vector<uint32_t>(), early_words = std::vector<uint16_t>();

  if (forwards) {
    sorted.erase(sorted.begin(), sorted.begin() + std::ssize(units));
    for (uint32_t& start : std::span(buckets).subspan(1)) start -= narrow(units.size());
  } else {
    for (uint32_t& at : sorted) ++at;
  }
  places = PackedNumbers(sorted);
}

}  // namespace paramatch::learning
