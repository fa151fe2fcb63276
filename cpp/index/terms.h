// The terms whose sum bounds one query's similarity to every entry of a shard.
//
// An alignment *covers* the query positions that it matches or that its rules consume. With n query
// tokens and m stored ones, of which rules drop `lost`, a similarity of t or more needs
// covered >= t * n and covered >= t * (m - lost). The terms may overcount, and never undercount.
// Up to a little over n, entries are held to the first, and longer ones to covered + lost >= t * m.
#pragma once

#include "distance/query_rules.h"
#include "index/state.h"

namespace paramatch {

// Adds `weight` to each entry of a sorted list, which is not empty.
struct List {
  EntryList entries;
  std::uint32_t weight;
  std::uint32_t loss = 0;  // more weight, once losses count
};

// A query's words as keys of postings: the r places of one word follow each other.
struct QueryWords {
  explicit QueryWords(Tokens query);

  std::vector<std::uint64_t> keys;
  std::vector<std::uint32_t> places;
};

class Terms {
 public:
  // Only the lengths that can reach `threshold` are worked out.
  Terms(const Partition& part, const QueryWords& words, const QueryRules& query_rules,
        double threshold);

  std::size_t lost_by_rows(std::uint32_t entry) const;

  std::span<const Shard::LengthClass> classes;
  Span blocks;  // those that the classes lie in
  std::uint32_t first_long_block = 0;

  // Rare terms are lists, and frequent ones are rows, the rarest first.
  std::vector<List> lists, loss_lists;
  std::vector<Row> rows, loss_rows;
  std::size_t most_covered = 0, most_lost = 0;
  // Each frequent word of an entry covers one position, or is lost. Rows can only give this much
  // more: rules lengthen such words, and merged lists bring rare ones.
  std::size_t most_beyond_frequent = 0;

 private:
  struct Source {
    const Posting* posting;
    Span slots;
    bool is_loss;
  };

  // A query position that rules can cover, or a token that they can drop. An entry counts it once,
  // however many of its sources the entry has.
  struct Slot {
    std::size_t listed = 0, mapped = 0;  // entries in its lists and in its bitmaps
    std::size_t count = 0;
    const Bits** bitmaps = nullptr;
    Bits* merged = nullptr;  // its lists, if they are long together
    const Posting* last = nullptr;

    Row row() const { return {bitmaps[0], bitmaps + 1, count - 1}; }
  };

  void choose_window(const Shard& shard, std::size_t n, std::size_t gained, double threshold);
  std::vector<Slot> add_slots(std::size_t count, std::span<const Source> sources);
  void add_words(const Shard& shard, const QueryWords& words, std::span<const Slot> slots);
  void merge(Bits* bitmap, EntryList list) const;

  std::size_t entries_;
  std::vector<const Bits*> slot_bitmaps_;
  std::vector<std::unique_ptr<Bits[]>> merged_;
};

}  // namespace paramatch
