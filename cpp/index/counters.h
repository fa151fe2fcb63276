// Bit-sliced counting: sums of bitmaps with one bit per entry. All SIMD is behind this header.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace paramatch {

using Bits = std::uint64_t;

// A block is a cache line of a bitmap, and is kept or dropped whole. Its entry 64 j + b is bit j of
// byte b, so that a byte for each entry turns into bit planes without crossing vector lanes.
inline constexpr std::size_t kBlockWords = 8, kBlockEntries = 64 * kBlockWords;
inline constexpr std::size_t kRowGroup = 4;
// Counts have one of these numbers of bits. An entry whose count outgrows them is *boundless*.
inline constexpr std::size_t kFewPlanes = 4, kMorePlanes = 6, kMostPlanes = 11;
// So is one whose byte is this or more.
inline constexpr std::size_t kBoundlessByte = 128, kLargestByte = 256 - kRowGroup;

// The union of some bitmaps.
struct Row {
  const Bits* first;
  const Bits* const* others = nullptr;
  std::size_t other_count = 0;
};

// What to add up for a run of blocks.
struct Counts {
  std::size_t first_block, block_count;
  Bits* bytes;  // what each entry starts with, kLargestByte at most; counting leaves zeros
  const Row* rows;
  std::size_t groups;          // of kRowGroup rows
  const std::uint32_t* needs;  // by block
  // A block may be dropped unread if none of its bytes has this much, kBoundlessByte at most.
  const std::uint8_t* needs_from_lists;
  std::size_t planes;
};

// A block with entries whose count reaches its need.
struct alignas(64) KeptBlock {
  Bits entries[kBlockWords], boundless[kBlockWords];
  Bits surplus[kMostPlanes][kBlockWords];  // the bits of count less need
  std::size_t block;                       // from first_block
};

struct CounterOps {
  const char* name;
  // Returns how many blocks it kept. Each is dropped as soon as the rows left cannot save it.
  std::size_t (*count)(const Counts& counts, KeptBlock* kept);
};

// Those that this processor can run, the fastest last.
const std::vector<const CounterOps*>& available_counter_ops();

// The fastest one for an empty name.
const CounterOps& counter_ops(const std::string& name);

}  // namespace paramatch
