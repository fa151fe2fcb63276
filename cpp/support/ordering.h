// A stable sort for the few dozen things of one query.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace paramatch {

// A radix sort, since a comparison sort mispredicts a branch at every other step.
template <class Item, class KeyOf>
void sort_by_key(std::vector<Item>& items, KeyOf key_of) {
  constexpr unsigned kDigitBits = 6, kDigits = 1 << kDigitBits;
  std::uint32_t all = 0;
  for (const Item& item : items) all |= key_of(item);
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
