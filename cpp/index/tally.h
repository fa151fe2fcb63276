// Adds up a query's terms for one chunk of entries at a time, and lists those that have enough.
#pragma once

#include "index/terms.h"

namespace paramatch {

class Tally {
 public:
  static constexpr std::uint32_t kBoundless = 1 << 30;

  struct Need {
    Span entries;
    std::uint32_t count;
  };

  struct Survivor {
    std::uint32_t entry, need;  // the second is a place in `needs`
    std::uint32_t count;        // may be too high, and is never too low
  };

  // Counts are kept exactly as far as a query of this many tokens usually takes them.
  Tally(const CounterOps& ops, std::size_t query_length);

  // An entry whose rows give it more than its block's figure and `more` is overcounted, and need
  // not survive by that excess.
  struct Ceilings {
    std::span<const std::uint16_t> by_block;
    std::size_t more;
  };

  // The lists and rows to add up, from `first_block` on. The rarest rows should come first.
  void start(std::span<const List> lists, std::span<const Row> rows, Ceilings ceilings,
             std::size_t first_block);
  // From here on, the lists' losses count too, and these lists and rows.
  void add_losses(std::span<const List> lists, std::span<const Row> rows);
  // Goes on to `end_block`, within one section. `needs` follow each other and never fall.
  void count(std::size_t end_block, std::span<const Need> needs, std::vector<Survivor>& survivors);

 private:
  static constexpr std::size_t kNeedStride = 32;

  struct Cursor {
    List later;
    EntryList::Run run{};  // what is left of the present section's
  };

  void add_lists(std::span<const List> lists);
  void add_rows(std::span<const Row> rows);
  void set_block_needs(std::span<const Need> needs);
  Span places_in_section() const;
  void add(Cursor& list);
  void list(const KeptBlock& kept, std::span<const Need> needs, std::vector<Survivor>& survivors);
  std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(bytes_); }

  const CounterOps& ops_;
  std::size_t planes_;
  std::vector<Cursor> lists_;
  std::vector<Row> rows_;
  Ceilings ceilings_{};
  std::uint32_t fillers_ = 0;  // rows that hold every entry
  Span blocks_;
  std::uint32_t zeroed_ = 0;  // the bytes so far in use, which are zeros between chunks
  std::size_t room_ = 0;      // what each byte can still take
  std::uint32_t block_needs_[kSectionBlocks + kNeedStride];
  std::uint8_t needs_from_lists_[kSectionBlocks];
  // Lists add to a byte for each entry, which is quicker than a carry through bit planes.
  alignas(64) Bits bytes_[kSectionBlocks * kBlockEntries / sizeof(Bits)];
  KeptBlock kept_[kSectionBlocks];
};

}  // namespace paramatch
