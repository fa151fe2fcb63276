// A count for each entry of one chunk, and the entries that can still reach what they need.
#pragma once

#include "index/terms.h"

namespace paramatch {

class Tally {
 public:
  explicit Tally(const CounterOps& ops) : ops_(ops) {}
  Tally(const Tally&) = delete;
  Tally& operator=(const Tally&) = delete;

  // No count may grow past `largest`.
  void reset(Span blocks, std::size_t largest);
  // Starts on the other's chunk, with its counts so far.
  void copy_counts(const Tally& other);
  void copy_survivors(const Tally& other);

  void add(std::span<List> lists);
  // Entries drop out as soon as the rows left cannot bring them to `need`.
  void add(std::span<const Row> rows, std::size_t need);

  // Starts to fetch the first blocks of the rows that will be added next.
  void expect_rows(std::span<const Row> rows) const;

  bool any_left() const { return chunk_.block_count > 0; }
  // Appends those of `entries` that are left and have `need`.
  void list(Span entries, std::size_t need, std::vector<std::uint32_t>& found) const;
  std::size_t operator[](std::size_t entry) const;

 private:
  void start(Span blocks, std::size_t planes);
  void add(List& list);
  Bits at_least(std::size_t word, std::size_t need) const;

  const CounterOps& ops_;
  Span blocks_;
  ChunkCounts chunk_{};
  std::unique_ptr<Bits[]> storage_;
  std::size_t capacity_ = 0;
  std::array<std::uint8_t, kChunkBlocks> live_;
};

}  // namespace paramatch
