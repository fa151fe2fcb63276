// Bit-parallel comparisons of one query with many stored segments, for any length.
#pragma once

#include "distance/alignment.h"

namespace paramatch {

// Holds PM, the bit mask of the query positions where each word stands.
class Pattern {
 public:
  static constexpr std::size_t kLanes = 4;

  // Precondition: every word of the query and of the stored segments is below `word_count`.
  Pattern(Tokens query, std::size_t word_count);
  ~Pattern();
  Pattern(const Pattern&) = delete;
  Pattern& operator=(const Pattern&) = delete;

  // Levenshtein distance (Myers 1999, in the blocks of Hyyrö 2003).
  std::uint32_t distance(Tokens stored) const;

  // A lower bound on the distance when `steps` are free. Precondition: sorted by stored end.
  std::uint32_t least_distance(Tokens stored, std::span<const Step> steps) const;

  // Longest common subsequences (Hyyrö 2004) with several segments of one length. Their
  // recurrences are independent, so the processor overlaps them.
  std::array<std::uint32_t, kLanes> common_lengths(const std::array<const Token*, kLanes>& stored,
                                                   std::size_t length) const;

 private:
  const std::uint64_t* PM(Token token) const { return &masks_[rows_[token] * words_]; }

  template <std::size_t kWords>
  std::array<std::uint32_t, kLanes> lcs(const std::array<const Token*, kLanes>& stored,
                                        std::size_t length) const;

  Tokens query_;
  std::size_t words_;
  std::vector<std::uint16_t> rows_;  // by token; row 0 is empty
  std::vector<std::uint64_t> masks_;
  mutable std::vector<std::uint64_t> scratch_;
  mutable std::vector<int> tops_;
};

}  // namespace paramatch
