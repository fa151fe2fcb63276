#include "learning/phrases/context_order.h"

namespace paramatch::learning {
namespace {

constexpr size_t kPlacesAhead = 12;

struct KeyedPlace {
  uint64_t words[2];  // three in each
  uint32_t place;

  // Without branches, as a memory's repeats would mispredict them.
  bool operator<(const KeyedPlace& other) const {
    return words[0] < other.words[0] + (words[1] < other.words[1] + (place < other.place));
  }
};

}  // namespace

void sort_by_context(const std::vector<CorpusToken>& tokens, std::span<uint32_t> places, int offset,
                     int step, int words) {
  if (places.size() < 2) return;
  std::vector<KeyedPlace> keyed(places.size());
  for (size_t k = 0; k < places.size(); ++k) {
    prefetch(&tokens[places[std::min(k + kPlacesAhead, places.size() - 1)]]);
    keyed[k].place = places[k];
    for (int64_t depth = 0, at = int64_t{places[k]} + offset; depth < words && at >= 0;
         ++depth, at += step) {
      const uint64_t word = tokens[static_cast<size_t>(at)].word;
      if (word == kBoundary) break;
      keyed[k].words[depth / 3] |= word << (2 - depth % 3) * kWordBits;
    }
  }
  std::sort(keyed.begin(), keyed.end());
  std::ranges::transform(keyed, places.begin(), &KeyedPlace::place);
}

}  // namespace paramatch::learning
