// Bit-sliced counting: sums of bitmaps with one bit per entry. All SIMD is behind this header, and
// every implementation gives the same bits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace paramatch {

using Bits = std::uint64_t;

// A block is a cache line of a bitmap, and is kept or dropped whole. A chunk's counts fit in the
// processor's nearest cache.
inline constexpr std::size_t kBlockWords = 8, kBlockEntries = 64 * kBlockWords;
inline constexpr std::size_t kChunkBlocks = 64;
// The padding keeps planes from competing for the same cache sets.
inline constexpr std::size_t kPlaneStride = (kChunkBlocks + 1) * kBlockWords;
inline constexpr std::size_t kRowGroup = 4, kMinPlanes = 3;

// The union of one or more bitmaps.
struct Row {
  const Bits* const* bitmaps;
  std::size_t count;
};

struct ChunkCounts {
  std::size_t first_word;  // of the bitmaps
  Bits* planes;            // bit k of each count is in plane k
  std::size_t plane_count;
  Bits* mask;            // the entries still in the running
  std::uint8_t* blocks;  // those that have any
  std::size_t block_count;
};

struct CounterOps {
  const char* name;
  // Adds kRowGroup rows to the counts of the listed blocks, then drops the entries whose count is
  // under `need`, and the blocks left with none. Precondition: sums and `need` fit in the planes.
  void (*add_rows)(const Row* rows, std::size_t need, ChunkCounts& counts);
};

// Those that this processor can run, the fastest last.
const std::vector<const CounterOps*>& available_counter_ops();

// The fastest one for an empty name.
const CounterOps& counter_ops(const std::string& name);

}  // namespace paramatch
