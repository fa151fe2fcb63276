// The body of CounterOps, for any `Vector`. Each file that includes this is compiled for its own
// processor, so nothing here may have external linkage or use inline library code.
#pragma once

#include "index/counters.h"

namespace paramatch {
namespace {

// One block's counts. They grow until the rows left are no more than it needs. From there on, each
// group is paid for, and an entry that cannot pay is out.
template <class Vector, std::size_t kPlanes>
class BlockCounts {
 public:
  BlockCounts(Bits* bytes, std::size_t head_start) {
    const V head_starts = Vector::fill(head_start * 0x0101010101010101);
    for (std::size_t p = 0; p < kParts; ++p) start(p, bytes + p * Vector::kWords, head_starts);
    // Only now, since zeroing each part as it is read is slower on narrow vectors.
    for (std::size_t j = 0; j < 8; ++j) {
      for (std::size_t p = 0; p < kParts; ++p)
        Vector::store(bytes + j * kBlockWords + p * Vector::kWords, Vector::fill(0));
    }
  }

  // Returns whether any entry is left.
  bool add(const Row* row, std::size_t groups, std::size_t need, std::size_t word) {
    V fours[kParts];
    for (; groups > need; --groups, row += kRowGroup) add_group(row, word, fours), gain(fours);
    for (V& part : fours) part = Vector::fill(0);
    for (; need > groups; --need) {
      if (!pay(fours)) return false;
    }
    for (; groups > 0; --groups, row += kRowGroup) {
      add_group(row, word, fours);
      if (!pay(fours)) return false;
    }
    return true;
  }

  void keep(KeptBlock& kept) const {
    for (std::size_t p = 0, word = 0; p < kParts; ++p, word += Vector::kWords) {
      Vector::store(kept.entries + word, left_[p]);
      Vector::store(kept.boundless + word, boundless_[p]);
      for (std::size_t k = 0; k < kPlanes; ++k)
        Vector::store(kept.surplus[k] + word, planes_[k][p]);
    }
  }

 private:
  using V = typename Vector::Type;
  static constexpr std::size_t kParts = kBlockWords / Vector::kWords;
  static constexpr std::size_t kBytesAhead = 4 * kBlockWords * sizeof(Bits);

  void start(std::size_t p, const Bits* bytes, V head_starts) {
    V eighths[8], any = Vector::fill(0), bits[4];
    for (std::size_t j = 0; j < 8; ++j) {
      eighths[j] = Vector::sum(Vector::load(bytes + j * kBlockWords), head_starts);
      any = Vector::either(any, eighths[j]);
    }
    left_[p] = Vector::fill(~Bits{0}), boundless_[p] = Vector::fill(0);
    for (std::size_t k = 4; k < kPlanes; ++k) planes_[k][p] = Vector::fill(0);
    if (Vector::any(Vector::both(any, Vector::fill(0xF0F0F0F0F0F0F0F0)))) [[unlikely]] {
      const V low = Vector::fill(0x0F0F0F0F0F0F0F0F);
      V high[8];
      for (std::size_t j = 0; j < 8; ++j) {
        high[j] = Vector::both(Vector::template right<4>(eighths[j]), low);
        eighths[j] = Vector::both(eighths[j], low);
      }
      transpose(high, bits);
      for (std::size_t k = 4; k < 8; ++k) {
        V& plane =
            k < kPlanes && (std::size_t{1} << k) < kBoundlessByte ? planes_[k][p] : boundless_[p];
        plane = Vector::either(plane, bits[k - 4]);
      }
    }
    transpose(eighths, bits);
    for (std::size_t k = 0; k < 4; ++k) planes_[k][p] = bits[k];
  }

  // Bit k of a byte of eighths[j] becomes bit j of that byte of bits[k]. The bytes are under 16.
  static void transpose(const V (&eighths)[8], V (&bits)[4]) {
    for (std::size_t j = 0; j < 4; ++j) {
      bits[j] = Vector::either(eighths[j], Vector::template left<4>(eighths[j + 4]));
    }
    for (std::size_t j = 0; j < 2; ++j) swap_bits<2>(bits[j], bits[j + 2], 0x3333333333333333);
    for (std::size_t j = 0; j < 4; j += 2) swap_bits<1>(bits[j], bits[j + 1], 0x5555555555555555);
  }

  template <int kShift>
  static void swap_bits(V& a, V& b, Bits places) {
    const V shifted = Vector::template right<kShift>(a);
    const V differing = Vector::both(Vector::differ(shifted, b), Vector::fill(places));
    a = Vector::differ(a, Vector::template left<kShift>(differing));
    b = Vector::differ(b, differing);
  }

  static void load(Row row, std::size_t word, V (&bits)[kParts]) {
    const auto part_of = [&](std::size_t k, std::size_t p) {
      // As a number, since it may lie past the bitmap's end.
      const auto ahead = reinterpret_cast<std::uintptr_t>(row.bitmaps[k] + word) + kBytesAhead;
      if (p == 0) Vector::prefetch(reinterpret_cast<const void*>(ahead));
      return Vector::load(row.bitmaps[k] + word + p * Vector::kWords);
    };
    if (row.count == 1) [[likely]] {
      for (std::size_t p = 0; p < kParts; ++p) bits[p] = part_of(0, p);
    } else if (row.count == 0) {
      for (V& part : bits) part = Vector::fill(~Bits{0});
    } else {
      for (std::size_t p = 0; p < kParts; ++p)
        bits[p] = Vector::either(part_of(0, p), part_of(1, p));
      for (std::size_t k = 2; k < row.count; ++k) {
        for (std::size_t p = 0; p < kParts; ++p) bits[p] = Vector::either(bits[p], part_of(k, p));
      }
    }
  }

  // A carry-save adder: sum += a + b, returning the carries.
  static V add(V& sum, V a, V b) {
    V carry = Vector::majority(sum, a, b);
    sum = Vector::parity(sum, a, b);
    return carry;
  }

  // Harley and Seal's tree of adders, for the two lowest planes.
  void add_group(const Row* row, std::size_t word, V (&fours)[kParts]) {
    V one[kParts], other[kParts], twos[kParts];
    load(row[0], word, one), load(row[1], word, other);
    for (std::size_t p = 0; p < kParts; ++p) twos[p] = add(planes_[0][p], one[p], other[p]);
    load(row[2], word, one), load(row[3], word, other);
    for (std::size_t p = 0; p < kParts; ++p) {
      fours[p] = add(planes_[1][p], twos[p], add(planes_[0][p], one[p], other[p]));
    }
  }

  void gain(const V (&fours)[kParts]) {
    for (std::size_t p = 0; p < kParts; ++p) {
      V carry = fours[p];
      for (std::size_t k = 2; k < kPlanes; ++k) {
        planes_[k][p] = Vector::differ(planes_[k][p], carry);
        carry = Vector::without(carry, planes_[k][p]);
      }
      boundless_[p] = Vector::either(boundless_[p], carry);
    }
  }

  // Takes four from the entries that have not just gained four.
  bool pay(const V (&fours)[kParts]) {
    V any = Vector::fill(0);
    for (std::size_t p = 0; p < kParts; ++p) {
      V borrow = Vector::without(left_[p], Vector::either(fours[p], boundless_[p]));
      for (std::size_t k = 2; k < kPlanes; ++k) {
        planes_[k][p] = Vector::differ(planes_[k][p], borrow);
        borrow = Vector::both(borrow, planes_[k][p]);
      }
      left_[p] = Vector::differ(left_[p], borrow);
      any = Vector::either(any, left_[p]);
    }
    return Vector::any(any);
  }

  V planes_[kPlanes][kParts], left_[kParts], boundless_[kParts];
};

template <class Vector, std::size_t kPlanes>
#ifdef __GNUC__
[[gnu::flatten]]  // a call would move the counts out of their registers
#endif
std::size_t count_with(const Counts counts, KeptBlock* first) {
  KeptBlock* kept = first;
  for (std::size_t block = 0; block < counts.block_count; ++block) {
    // The need is rounded up to whole groups, and every entry starts with the difference.
    const std::size_t need = (counts.needs[block] + kRowGroup - 1) / kRowGroup;
    BlockCounts<Vector, kPlanes> sums(counts.bytes + block * kBlockEntries / sizeof(Bits),
                                      need * kRowGroup - counts.needs[block]);
    const std::size_t word = (counts.first_block + block) * kBlockWords;
    if (!sums.add(counts.rows, counts.groups, need, word)) continue;
    sums.keep(*kept);
    kept++->block = block;
  }
  return static_cast<std::size_t>(kept - first);
}

template <class Vector>
std::size_t count_blocks(const Counts& counts, KeptBlock* kept) {
  return counts.is_wide ? count_with<Vector, kWidePlanes>(counts, kept)
                        : count_with<Vector, kNarrowPlanes>(counts, kept);
}

}  // namespace
}  // namespace paramatch
