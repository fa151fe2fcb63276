// The body of CounterOps, for any `Vector`. Each file that includes this is compiled for its own
// processor, so nothing here may have external linkage or use inline library code.
#pragma once

#include "index/counters.h"

namespace paramatch {
namespace {

template <class Vector>
struct Counting {
  using V = typename Vector::Type;
  static constexpr std::size_t kParts = kBlockWords / Vector::kWords, kAhead = 8;

  // A carry-save adder: sum += a + b, returning the carries.
  static V add(V& sum, V a, V b) {
    V carry = Vector::majority(sum, a, b);
    sum = Vector::parity(sum, a, b);
    return carry;
  }

  static void load(Row row, std::size_t word, std::size_t later_word, V (&bits)[kParts]) {
    for (V& part : bits) part = Vector::fill(0);
    for (std::size_t k = 0; k < row.count; ++k) {
      Vector::prefetch(row.bitmaps[k] + later_word);
      for (std::size_t p = 0; p < kParts; ++p) {
        bits[p] = Vector::either(bits[p], Vector::load(row.bitmaps[k] + word + p * Vector::kWords));
      }
    }
  }

  // Harley and Seal's tree of adders, then a ripple through the higher planes. As each plane is
  // stored it joins a subtraction of `need`, whose last carry is set where count >= need.
  static void add_rows(const Row* rows, std::size_t need, ChunkCounts& counts) {
    const ChunkCounts chunk = counts;
    V complement[64];
    for (std::size_t k = 0; k < chunk.plane_count; ++k)
      complement[k] = Vector::fill((need >> k & 1) - 1);
    std::size_t kept = 0;
    for (std::size_t b = 0; b < chunk.block_count; ++b) {
      const std::uint8_t block = chunk.blocks[b];
      const std::uint8_t later = chunk.blocks[b + kAhead < chunk.block_count ? b + kAhead : b];
      V bits[kRowGroup][kParts], any = Vector::fill(0);
      for (std::size_t r = 0; r < kRowGroup; ++r) {
        load(rows[r], chunk.first_word + block * kBlockWords,
             chunk.first_word + later * kBlockWords, bits[r]);
      }
      for (std::size_t p = 0; p < kParts; ++p) {
        const std::size_t word = block * kBlockWords + p * Vector::kWords;
        V enough = Vector::fill(~Bits{0});
        auto plane = [&](std::size_t k) { return chunk.planes + k * kPlaneStride + word; };
        auto store = [&](std::size_t k, V sum) {
          Vector::store(plane(k), sum);
          enough = Vector::majority(enough, sum, complement[k]);
        };
        V ones = Vector::load(plane(0)), twos = Vector::load(plane(1));
        V first = add(ones, bits[0][p], bits[1][p]), second = add(ones, bits[2][p], bits[3][p]);
        V carry = add(twos, first, second);
        store(0, ones), store(1, twos);
        for (std::size_t k = 2; k < chunk.plane_count; ++k) {
          V before = Vector::load(plane(k));
          store(k, Vector::differ(before, carry));
          carry = Vector::both(before, carry);
        }
        enough = Vector::both(enough, Vector::load(chunk.mask + word));
        Vector::store(chunk.mask + word, enough);
        any = Vector::either(any, enough);
      }
      chunk.blocks[kept] = block;
      kept += Vector::any(any);
    }
    counts.block_count = kept;
  }
};

}  // namespace
}  // namespace paramatch
