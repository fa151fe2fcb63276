// The body of CounterOps, for any `Vector`, whose `larger` goes by bytes and may overshoot. Each
// file that includes this is compiled for its own processor, so nothing here may have external
// linkage or use inline library code.
#pragma once

#include <utility>

#include "index/counters.h"

namespace paramatch {
namespace {

constexpr Bits kEachByte = 0x0101010101010101;

// What a block's entries have from lists, a byte for each.
template <class Vector>
class BlockBytes {
 public:
  static constexpr std::size_t kWords = kBlockEntries / sizeof(Bits);

  explicit BlockBytes(Bits* words) : words_(words), largest_(Vector::load(words)) {
    for (std::size_t k = Vector::kWords; k < kWords; k += Vector::kWords)
      largest_ = Vector::larger(largest_, Vector::load(words + k));
  }

  // False only if no byte does. Precondition: `count` is kBoundlessByte at most.
  bool may_reach(std::size_t count) const {
    const V raised = Vector::sum(largest_, Vector::fill((kBoundlessByte - count) * kEachByte));
    return Vector::any(
        Vector::both(Vector::either(largest_, raised), Vector::fill(kBoundlessByte * kEachByte)));
  }

  auto eighth(std::size_t j, std::size_t part) const {
    return Vector::load(words_ + j * kBlockWords + part * Vector::kWords);
  }

  void clear() const {
    for (std::size_t k = 0; k < kWords; k += Vector::kWords)
      Vector::store(words_ + k, Vector::fill(0));
  }

 private:
  using V = typename Vector::Type;

  Bits* words_;
  V largest_;  // each byte is no less than any that it stands for
};

// One block's counts. They grow until the rows left are no more than it needs. From there on, each
// group is paid for, and an entry that cannot pay is out.
template <class Vector, std::size_t kPlanes>
class BlockCounts {
 public:
  BlockCounts(const BlockBytes<Vector>& bytes, std::size_t head_start) {
    if (bytes.may_reach(16 - head_start)) [[unlikely]] {
      start<true>(bytes, head_start, std::make_index_sequence<kParts>());
    } else {
      start<false>(bytes, head_start, std::make_index_sequence<kParts>());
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

  // Without a loop, whose zeros GCC would store in halves that the next load must wait for.
  template <bool kAreLarge, std::size_t... kPart>
  void start(const BlockBytes<Vector>& bytes, std::size_t head_start,
             std::index_sequence<kPart...>) {
    (start_part<kAreLarge>(bytes, head_start, kPart), ...);
  }

  template <bool kAreLarge>
  void start_part(const BlockBytes<Vector>& bytes, std::size_t head_start, std::size_t p) {
    V eighths[8], nibbles[4];
    for (std::size_t j = 0; j < 8; ++j) eighths[j] = bytes.eighth(j, p);
    left_[p] = Vector::fill(~Bits{0}), boundless_[p] = Vector::fill(0);
    for (std::size_t k = 4; k < kPlanes; ++k) planes_[k][p] = Vector::fill(0);
    if (kAreLarge) take_high_bits(p, eighths, head_start);
    transpose(eighths, kAreLarge ? 0 : head_start, nibbles);
    for (std::size_t k = 0; k < 4; ++k) planes_[k][p] = nibbles[k];
  }

  void take_high_bits(std::size_t p, V (&eighths)[8], std::size_t head_start) {
    const V low = Vector::fill(0x0F * kEachByte);
    V high[8], bits[4];
    for (std::size_t j = 0; j < 8; ++j) {
      const V whole = Vector::sum(eighths[j], Vector::fill(head_start * kEachByte));
      high[j] = Vector::both(Vector::template right<4>(whole), low);
      eighths[j] = Vector::both(whole, low);
    }
    transpose(high, 0, bits);
    for (std::size_t k = 4; k < 8; ++k) {
      V& plane =
          k < kPlanes && (std::size_t{1} << k) < kBoundlessByte ? planes_[k][p] : boundless_[p];
      plane = Vector::either(plane, bits[k - 4]);
    }
  }

  // Bit k of a byte of eighths[j] becomes bit j of that byte of bits[k]. Each byte first gains
  // `added`, and is then under 16.
  static void transpose(const V (&eighths)[8], std::size_t added, V (&bits)[4]) {
    for (std::size_t j = 0; j < 4; ++j) {
      const V both = Vector::either(eighths[j], Vector::template left<4>(eighths[j + 4]));
      bits[j] = Vector::sum(both, Vector::fill(added * 0x11 * kEachByte));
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

  static V part_of(const Bits* bitmap, std::size_t word, std::size_t p) {
    // As a number, since it may lie past the bitmap's end.
    const auto ahead = reinterpret_cast<std::uintptr_t>(bitmap + word) + kBytesAhead;
    if (p == 0) Vector::prefetch(reinterpret_cast<const void*>(ahead));
    return Vector::load(bitmap + word + p * Vector::kWords);
  }

  static void load(const Row& row, std::size_t word, V (&bits)[kParts]) {
    for (std::size_t p = 0; p < kParts; ++p) bits[p] = part_of(row.first, word, p);
    for (std::size_t k = row.other_count; k-- > 0;) [[unlikely]] {
      for (std::size_t p = 0; p < kParts; ++p)
        bits[p] = Vector::either(bits[p], part_of(row.others[k], word, p));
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
    const BlockBytes<Vector> bytes(counts.bytes + block * BlockBytes<Vector>::kWords);
    if (!bytes.may_reach(counts.needs_from_lists[block])) {
      bytes.clear();
      continue;
    }
    // The need is rounded up to whole groups, and every entry starts with the difference.
    const std::size_t least = counts.needs[block], need = (least + kRowGroup - 1) / kRowGroup;
    BlockCounts<Vector, kPlanes> sums(bytes, need * kRowGroup - least);
    bytes.clear();
    const std::size_t word = (counts.first_block + block) * kBlockWords;
    if (!sums.add(counts.rows, counts.groups, need, word)) continue;
    sums.keep(*kept);
    kept++->block = block;
  }
  return static_cast<std::size_t>(kept - first);
}

template <class Vector>
std::size_t count_blocks(const Counts& counts, KeptBlock* kept) {
  if (counts.planes == kFewPlanes) return count_with<Vector, kFewPlanes>(counts, kept);
  if (counts.planes == kMorePlanes) return count_with<Vector, kMorePlanes>(counts, kept);
  return count_with<Vector, kMostPlanes>(counts, kept);
}

}  // namespace
}  // namespace paramatch
