// The terms whose sum bounds one query's similarity to every entry of a shard.
//
// An alignment *covers* the query positions that it matches or that its rules consume. With n query
// tokens and m stored ones, of which rules drop `lost`, a similarity of t or more needs
// covered >= t * n and covered + lost >= t * m. The terms may overcount, and never undercount.
#pragma once

#include "distance/query_rules.h"
#include "index/state.h"

namespace paramatch {

// Adds `weight` to each entry of a sorted list, which is not empty.
struct List {
  std::span<const std::uint32_t> entries;
  std::uint32_t weight;
  std::uint32_t next = 0, reached = 0;  // where the last chunk ended: in the list, and as an entry
};

// Rare terms are lists and frequent ones are rows.
struct Sum {
  std::vector<List> lists;
  std::vector<Row> rows;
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

  std::span<const Shard::LengthClass> classes;
  Span blocks;  // those that the classes lie in

  Sum covered;    // rarest first. It leaves out the lists of `rewritten`, and has its rows.
  Sum rewritten;  // positions that a rule can cover
  Sum lost;       // tokens that rules can drop
  std::size_t most_lost = 0;
  std::size_t largest_sum = 0;

 private:
  struct Source {
    Posting posting;
    const QueryRules::Use* use;
    Span slots;
  };

  // Something that an entry counts once, however many of its sources the entry has.
  struct Slot {
    std::size_t listed = 0, mapped = 0;  // entries in its lists and in its bitmaps
    std::size_t count = 0;
    const Bits** bitmaps = nullptr;  // with room for one more
    Bits* merged = nullptr;          // its lists, if they are long together
    PhraseId last = kAbsent;
  };

  void choose_window(const Shard& shard, std::size_t n, std::size_t gain, double threshold);
  std::vector<Slot> add_slots(std::size_t count, std::span<const Source> sources, Sum& sum);
  void add_words(const Shard& shard, const QueryWords& words, std::span<const Slot> by_rule);
  void merge(Bits* bitmap, std::span<const std::uint32_t> list) const;

  std::size_t entries_;
  std::vector<std::vector<const Bits*>> pointers_;
  std::vector<std::unique_ptr<Bits[]>> merged_;
};

}  // namespace paramatch
