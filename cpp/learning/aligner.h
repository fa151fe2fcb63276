// Word alignment: one HMM in each direction (Vogel, Ney and Tillmann 1996), trained to agree
// (Liang, Taskar and Klein 2006), and symmetrised by grow-diag-final-and.
#pragma once

#include <array>
#include <vector>

#include "bitext.h"

namespace paramatch::learning {

constexpr int kNearJump = 7;
// The chance of each jump from -kNearJump to kNearJump and, last, of all longer ones together.
using Jumps = std::array<float, 2 * kNearJump + 2>;

// How often stems are linked. Side 0 is the source and side 1 the target.
struct Lexicon {
  Table<float> joint;
  std::array<std::vector<float>, 2> linked, unlinked;
  std::array<float, 2> all_unlinked{};
  std::array<Jumps, 2> jumps;  // over the other side, between neighbours on this one

  explicit Lexicon(size_t stems = kFirstWord);
  // Counts the links that `units` have.
  Lexicon(const Bitext& bitext, const std::vector<uint32_t>& units);

  void add(Word source, Word target, float count);

  float count(Word source, Word target) const {
    // A word that both sides spell alike is probably its own translation.
    return joint.get(pair_key(source, target)) + (source == target && source >= kFirstWord);
  }
  // The chance of a stem, given the `stem` on `side` that it is linked to `count` times.
  float chance(float count, int side, Word stem) const {
    return (count + 1e-4F) / (linked[side][stem] + 1);
  }
  float chance_unlinked(int side, Word stem) const {
    return (unlinked[side][stem] + 0.02F) / (all_unlinked[side] + 1000);
  }

  template <class Archive>
  void fields(Archive& archive) {
    archive(joint, linked[0], linked[1], unlinked[0], unlinked[1], all_unlinked, jumps);
  }
};

// Aligns one pair at a time, and keeps its buffers between pairs.
class PairAligner {
 public:
  // Both sides have from 1 to kMaxTokens cells.
  void infer(const Lexicon& lexicon, const Vocabulary& vocabulary, Cells source, Cells target);
  Links links(Cells source, Cells target) const;

  // The chance that the word at `at` on `side` translates the one at `other` on the other side.
  float posterior(int side, int at, int other) const {
    return posteriors_[side][at * sizes_[1 - side] + other];
  }
  float unlinked(int side, int at) const { return unlinked_[side][at]; }
  // Its likeliest position on the other side, or -1.
  int best(int side, int at) const;
  Word stem(int side, int at) const { return stems_[side][at]; }

 private:
  void forward_backward(int side, const Jumps& jumps);

  std::array<int, 2> sizes_{};
  std::array<std::vector<Word>, 2> stems_;
  std::array<std::vector<float>, 2> emissions_, null_emissions_, posteriors_, unlinked_;
  std::vector<float> totals_, padded_, backward_, spread_;
};

// Links every unit. The result does not depend on the number of threads.
void align(Bitext& bitext, const Workers& workers);

}  // namespace paramatch::learning
