// A stable sort for the few dozen things of one query. A comparison sort would mispredict a branch
// at every other step.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace paramatch {

inline constexpr std::size_t kMostRanked = 40;

// Counts the items that go before each, which a compiler does in vectors.
template <class Item, class KeyOf>
void sort_by_rank(std::vector<Item>& items, KeyOf key_of) {
  std::int32_t keys[kMostRanked];
  for (std::size_t k = 0; k < kMostRanked; ++k) keys[k] = INT32_MAX;
  for (std::size_t k = 0; k < items.size(); ++k)
    keys[k] = std::int32_t(key_of(items[k]) * kMostRanked + k);
  std::vector<Item> sorted(items.size());
  for (std::size_t k = 0; k < items.size(); ++k) {
    std::uint32_t rank = 0;
    for (const std::int32_t other : keys) rank += other < keys[k];
    sorted[rank] = items[k];
  }
  items.swap(sorted);
}

// More items, or larger keys, get a radix sort.
template <class Item, class KeyOf>
void sort_by_key(std::vector<Item>& items, KeyOf key_of) {
  constexpr unsigned kDigitBits = 6, kDigits = 1 << kDigitBits;
  std::uint32_t all = 0;
  for (const Item& item : items) all |= key_of(item);
  if (items.size() <= kMostRanked && all < INT32_MAX / kMostRanked)
    return sort_by_rank(items, key_of);
  std::vector<Item> sorted(items.size());
  for (unsigned shift = 0; all != 0; shift += kDigitBits, all >>= kDigitBits) {
    std::uint32_t places[kDigits]{}, total = 0;
    for (const Item& item : items) ++places[(key_of(item) >> shift) % kDigits];
    for (std::uint32_t& place : places) place = std::exchange(total, total + place);
    for (const Item& item : items) sorted[places[(key_of(item) >> shift) % kDigits]++] = item;
    items.swap(sorted);
  }
}

}  // namespace paramatch
