// The posteriors of one HMM in each direction (Vogel, Ney and Tillmann 1996) over one pair.
#pragma once

#include <array>
#include <vector>

#include "learning/alignment/lexical_model.h"

namespace paramatch::learning {

constexpr float kNullChance = 0.15F;  // that a word has no link

// It keeps its buffers between pairs.
class PairAligner {
 public:
  // With the order ignored it is IBM's model 1 (Brown and others 1993).
  enum class Order { kCounts, kIgnored };

  // Both sides have from 1 to kMaxAlignedTokens tokens.
  void infer(const LexicalModel& lexicon, const Vocabulary& vocabulary, Sentence source,
             Sentence target, Order order = Order::kCounts);

  // The chance that the word at `at` on `side` translates the one at `other` on the other side.
  float posterior(int side, int at, int other) const {
    return posteriors_[side][at * widths_[side] + other];
  }
  float unlinked(int side, int at) const { return unlinked_[side][at]; }
  // Its likeliest position on the other side, or -1.
  int best(int side, int at) const;
  WordId stem(int side, int at) const { return stems_[side][at]; }

 private:
  void emit(const LexicalModel& lexicon, Sentence source, Sentence target);
  void pair_values(Sentence source, Sentence target);
  void normalise(int side);
  void follow_jumps(int side, const Jumps& jumps);

  // A word's row has a place for each word of the other side, and then zeros up to its width.
  std::array<int, 2> sizes_{}, widths_{};
  std::array<std::vector<WordId>, 2> stems_;
  std::array<std::vector<float>, 2> emissions_, null_emissions_, posteriors_, unlinked_;
  std::vector<float> totals_;
};

}  // namespace paramatch::learning
