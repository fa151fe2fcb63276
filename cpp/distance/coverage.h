// How much of one query a stored segment can cover at most, from one pass over its packed tokens.
// index/terms.h says how that bounds their similarity.
#pragma once

#include "distance/column.h"
#include "distance/query_rules.h"
#include "distance/word_table.h"

namespace paramatch {

class Coverage {
 public:
  struct Bound {
    std::uint32_t covered;  // query positions
    std::uint32_t lost;     // stored tokens that rules may drop
  };

  Coverage(Tokens query, const QueryRules& query_rules);
  ~Coverage();
  Coverage(const Coverage&) = delete;
  Coverage& operator=(const Coverage&) = delete;

  // The longest common subsequence (Hyyrö 2004), and the positions of the rules whose phrases it
  // has. All rare tokens are taken to be alike, and so is a word to those that it may replace.
  Bound of(ShortTokens stored) const;

 private:
  // Phrases are found by Shift-And (Baeza-Yates and Gonnet 1992), with a bit for each of their
  // words. Those that do not fit share bits with others, which only finds more.
  static constexpr std::size_t kLanes = 2, kPhraseBits = 64 * kLanes;

  // A word's bits in the phrases, and then its query positions.
  Bits* row_of(WordId word);
  // Returns the bit of its last word.
  std::size_t add_phrase(const RuleSet& rules, PhraseId phrase);
  template <std::size_t kUsedLanes, class Width>
  Bound of(ShortTokens stored, Width words, Bits* V) const;

  std::size_t words_, next_bit_ = 0;
  WordTable rows_;                  // by short token; row 0 is empty
  std::vector<ShortToken> tokens_;  // those with a row
  std::vector<Bits> masks_;
  Bits firsts_[kLanes]{}, lasts_[kLanes]{};
  // By a phrase's last bit.
  std::vector<Bits> positions_;
  std::uint32_t losses_[kPhraseBits]{};
  mutable std::vector<Bits> scratch_;
};

}  // namespace paramatch
