// The bitmaps from which one query bounds its similarity to every entry of a shard.
//
// An alignment *covers* the query positions that it matches or that its rules consume. With n query
// tokens, and m' stored tokens after rewriting, similarity <= covered / max(n, m'). Summing the
// rows below bounds `covered` from above and m' from below, for all entries at once.
#pragma once

#include "distance/query_rules.h"
#include "index/state.h"

namespace paramatch {

// Rows are indexed by word of the whole shard, but hold values only within the window. Their
// number is a multiple of kRowGroup.
using RowList = std::vector<const Bits*>;

class Rows {
 public:
  // Only the lengths that can reach `threshold` are worked out. One instance a thread at a time.
  Rows(const Part& part, const RuleSet& rules, Tokens query, const QueryRules& query_rules,
       double threshold, const CounterOps& ops);
  ~Rows();
  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;

  std::span<const Shard::LengthClass> classes;

  RowList covered;    // positions that a word or a rule can cover
  RowList rewritten;  // positions that a rule can cover
  RowList shrunk;     // tokens by which rules can shorten the entry

 private:
  struct Source {
    Posting posting;
    const QueryRules::Use* use;
  };

  void choose_window(const Shard& shard, std::size_t n, std::span<const Source> sources,
                     double threshold);
  std::vector<Bits*> add_rule_rows(std::size_t n, std::span<const Source> sources);
  void add_word_rows(const Shard& shard, Tokens query, std::span<Bits* const> by_rule);

  Bits* new_row();
  Bits* empty_row();
  const Bits* as_row(const Posting& posting);
  void merge(Bits* row, const Posting& posting) const;
  void or_and(Bits* out, const Bits* a, const Bits* b, const Bits* c) const;

  const CounterOps& ops_;
  Span window_;  // in words
  std::size_t rows_used_ = 0;
};

}  // namespace paramatch
