#include "distance/edit_distance.h"

#include "distance/column.h"
#include "support/flat_map.h"

namespace paramatch {
namespace {

using Ids = std::span<const std::uint32_t>;

template <class MasksOf>
int run(BitColumn column, std::size_t rows, Ids text, MasksOf PM) {
  column.reset();
  for (const std::uint32_t id : text) column.advance(PM(id));
  return static_cast<int>(text.size()) + column.rise(rows);
}

// Precondition: the pattern has at most 64 ids. Nothing is allocated.
int in_one_word(Ids pattern, Ids text) {
  std::uint8_t slots[256] = {};  // one more than the id's first position in the pattern
  Bits masks[65], VP, VN;
  masks[0] = 0;
  const auto slot_of = [&](std::uint32_t id) -> std::uint8_t& {
    auto at = static_cast<std::uint8_t>(id * 0x9E3779B1U >> 24);
    while (slots[at] && pattern[slots[at] - 1] != id) ++at;
    return slots[at];
  };
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    std::uint8_t& slot = slot_of(pattern[i]);
    if (!slot) masks[slot = static_cast<std::uint8_t>(i + 1)] = 0;
    masks[slot] |= Bits{1} << i;
  }
  return run({&VP, &VN, 1}, pattern.size(), text, [&](auto id) { return &masks[slot_of(id)]; });
}

int in_blocks(Ids pattern, Ids text) {
  const std::size_t words = (pattern.size() + 63) / 64;
  FlatMap rows(pattern.size());
  std::vector<Bits> masks(words), column(2 * words);  // row 0 is empty
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const std::size_t row = rows.insert(pattern[i], rows.size() + 1);
    masks.resize((rows.size() + 1) * words);
    set_bit(&masks[row * words], i);
  }
  return run({&column[0], &column[words], words}, pattern.size(), text, [&](auto id) {
    const std::uint32_t row = rows.find(id);
    return &masks[row == kAbsent ? 0 : row * words];
  });
}

}  // namespace

int edit_distance(Ids a, Ids b) {
  if (a.size() > b.size()) std::swap(a, b);
  while (!a.empty() && a.front() == b.front()) a = a.subspan(1), b = b.subspan(1);
  while (!a.empty() && a.back() == b.back()) a = a.first(a.size() - 1), b = b.first(b.size() - 1);
  if (a.empty()) return static_cast<int>(b.size());
  return a.size() <= 64 ? in_one_word(a, b) : in_blocks(a, b);
}

}  // namespace paramatch
