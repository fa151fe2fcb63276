// A stable sort for the few dozen things of one query.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace paramatch {

// Few items are put straight in their places, each found by counting the keys below its own. That
// is vectorised, and mispredicts no branch as a comparison sort does at every other step.
template <class Item, class KeyOf>
void sort_by_key(std::vector<Item>& items, KeyOf key_of) {
  constexpr std::size_t kPlaceBits = 7, kMostItems = 1 << kPlaceBits, kAtOnce = 8;
  std::int32_t keys[kMostItems];  // each with its item's place, so that no two are equal
  std::uint32_t all = 0;
  const std::size_t size = items.size();
  for (std::size_t k = 0; k < std::min(size, kMostItems); ++k) {
    const std::uint32_t key = key_of(items[k]);
    all |= key, keys[k] = static_cast<std::int32_t>(key << kPlaceBits | k);
  }
  if (size > kMostItems || all >> (31 - kPlaceBits) != 0) {
    std::ranges::stable_sort(items, {}, key_of);
    return;
  }
  const std::size_t padded = (size + kAtOnce - 1) / kAtOnce * kAtOnce;
  std::fill(keys + size, keys + padded, 0);
  std::int32_t places[kMostItems];
  for (std::size_t first = 0; first < padded; first += kAtOnce) {
    std::int32_t below[kAtOnce]{};
    for (std::size_t other = 0; other < size; ++other) {
      for (std::size_t k = 0; k < kAtOnce; ++k) below[k] += keys[other] < keys[first + k];
    }
    std::copy_n(below, kAtOnce, places + first);
  }
  const std::vector<Item> unsorted = items;
  for (std::size_t k = 0; k < size; ++k) items[std::size_t(places[k])] = unsorted[k];
}

}  // namespace paramatch
