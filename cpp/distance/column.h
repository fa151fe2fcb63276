// The Levenshtein recurrence on bit vectors (Myers 1999, in the blocks and names of Hyyrö 2003).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

namespace paramatch {

using Bits = std::uint64_t;

inline std::size_t words_for(std::size_t rows) { return rows / 64 + 1; }
inline void set_bit(Bits* bits, std::size_t at) { bits[at / 64] |= Bits{1} << at % 64; }

// Calls run(words, bits), with a constant for the commonest widths, so that the bits stay in
// registers. There they have room for two vectors, and otherwise they are `wide`.
template <class Run>
auto by_width(std::size_t words, Bits* wide, Run run) {
  if (words == 1)
    return run(std::integral_constant<std::size_t, 1>(), std::array<Bits, 2>().data());
  if (words == 2)
    return run(std::integral_constant<std::size_t, 2>(), std::array<Bits, 4>().data());
  return run(words, wide);
}

// One column of the distance matrix: its top cell, and the rows that are one more (VP) or one
// less (VN) than the row above.
struct BitColumn {
  Bits *VP, *VN;
  std::size_t words;

  void reset() { std::fill_n(VP, words, ~Bits{0}), std::fill_n(VN, words, 0); }

  void copy(const BitColumn& other) {
    for (std::size_t w = 0; w < words; ++w) VP[w] = other.VP[w], VN[w] = other.VN[w];
  }

  // Becomes the next column. The top cell grows by one.
  void advance(const Bits* PM) {
    Bits HP_carry = 1, HN_carry = 0;
    for (std::size_t w = 0; w < words; ++w) {
      Bits vp = VP[w], vn = VN[w], X = PM[w] | HN_carry;
      Bits D0 = (((X & vp) + vp) ^ vp) | X | vn;
      Bits HP = vn | ~(D0 | vp), HN = D0 & vp;
      Bits HP_shifted = HP << 1 | std::exchange(HP_carry, HP >> 63);
      Bits HN_shifted = HN << 1 | std::exchange(HN_carry, HN >> 63);
      VP[w] = HN_shifted | ~(D0 | HP_shifted);
      VN[w] = HP_shifted & D0;
    }
  }

  // The cell in `row`, less the top cell.
  int rise(std::size_t row) const {
    int sum = 0;
    for (std::size_t w = 0; w < words; ++w) {
      const Bits above = w < row / 64 ? ~Bits{0} : w == row / 64 ? (Bits{1} << row % 64) - 1 : 0;
      sum += std::popcount(VP[w] & above) - std::popcount(VN[w] & above);
    }
    return sum;
  }

  // The difference between rows `row + 1` and `row`.
  int slope(std::size_t row) const {
    return int(VP[row / 64] >> row % 64 & 1) - int(VN[row / 64] >> row % 64 & 1);
  }
  void set_slope(std::size_t row, int slope) {
    Bits bit = Bits{1} << row % 64;
    VP[row / 64] = (VP[row / 64] & ~bit) | (slope > 0 ? bit : 0);
    VN[row / 64] = (VN[row / 64] & ~bit) | (slope < 0 ? bit : 0);
  }

  // Lowers the cell in `row` by `drop`, and the cells on both sides as far as slopes of one
  // demand. Returns how far the top cell fell.
  int lower(std::size_t row, int drop, std::size_t rows) {
    int left = drop;
    for (std::size_t i = row; i < rows && left > 0; ++i) {
      int wanted = slope(i) + left;
      set_slope(i, std::min(wanted, 1));
      left = wanted - 1;
    }
    left = drop;
    for (std::size_t i = row; i > 0 && left > 0; --i) {
      int wanted = slope(i - 1) - left;
      set_slope(i - 1, std::max(wanted, -1));
      left = -1 - wanted;
    }
    return std::max(left, 0);
  }
};

}  // namespace paramatch
