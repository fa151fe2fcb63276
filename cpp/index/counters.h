// Bit-sliced counting: row operations on bitmaps with one bit per entry. All SIMD is behind this
// header, and every implementation gives the same bits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace paramatch {

using Bits = std::uint64_t;

inline constexpr std::size_t kBlockWords = 8;    // every count of words is a multiple of this
inline constexpr std::size_t kChunkWords = 128;  // the stride of counter planes
inline constexpr std::size_t kRowGroup = 8;
inline constexpr std::size_t kMinPlanes = 4;

struct CounterOps {
  const char* name;
  // Adds words [first, first + words) of kRowGroup rows to the counters. Bit k of each count is
  // in plane k. Precondition: at least kMinPlanes planes, and enough for the sum.
  void (*add_rows)(const Bits* const* rows, std::size_t first, std::size_t words, Bits* planes,
                   std::size_t plane_count);
  // Clears the bits of `mask` whose count is under `need`, and says whether any is left.
  // Precondition: `need` fits in the planes.
  bool (*keep_at_least)(const Bits* planes, std::size_t plane_count, std::size_t words,
                        std::size_t need, Bits* mask);
  // out = a | (b & c). Any of them may be the same row.
  void (*or_and)(Bits* out, const Bits* a, const Bits* b, const Bits* c, std::size_t words);
};

// Those that this processor can run, the fastest last.
const std::vector<const CounterOps*>& available_counter_ops();

// The fastest one for an empty name.
const CounterOps& counter_ops(const std::string& name);

}  // namespace paramatch
