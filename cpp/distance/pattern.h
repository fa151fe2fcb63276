// Bit-parallel comparisons of one query with many stored segments, for any length.
#pragma once

#include "distance/alignment.h"
#include "distance/word_table.h"

namespace paramatch {

// Holds PM, the bit mask of the query positions where each word stands.
class Pattern {
 public:
  // Precondition: every word of the query and of the stored segments is below `word_count`.
  Pattern(Tokens query, std::size_t word_count);
  ~Pattern();
  Pattern(const Pattern&) = delete;
  Pattern& operator=(const Pattern&) = delete;

  // Levenshtein distance (Myers 1999, in the blocks of Hyyrö 2003).
  std::uint32_t distance(Tokens stored) const;

  // A lower bound on the distance when `steps` are free. Precondition: sorted by stored end.
  std::uint32_t least_distance(Tokens stored, std::span<const Step> steps) const;

 private:
  Tokens query_;
  std::size_t words_;
  WordTable rows_;  // by token; row 0 is empty
  std::vector<std::uint64_t> masks_;
  mutable std::vector<std::uint64_t> scratch_, kept_;
};

}  // namespace paramatch
