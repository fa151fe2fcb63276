// How often stems are linked, and how far a link jumps from the one before.
#pragma once

#include "learning/alignment/associations.h"
#include "learning/alignment/forward_backward.h"
#include "learning/alignment/link_counts.h"

namespace paramatch::learning {

// The chance of each jump from -kNearJump to kNearJump and, last, of all longer ones together.
using Jumps = std::array<float, 2 * kNearJump + 2>;
using JumpCounts = std::array<double, std::tuple_size_v<Jumps>>;

inline size_t kind_of_jump(int jump) {
  return std::abs(jump) > kNearJump ? std::tuple_size_v<Jumps> - 1 : jump + kNearJump;
}
Jumps jumps_from(const JumpCounts& seen);

// The arrays are by side.
struct LexicalModel {
  Table<float> joint;  // while it is being counted
  LinkCounts counts;   // made from that, and the only one that is read or saved
  std::array<std::vector<float>, 2> linked, unlinked;
  std::array<float, 2> all_unlinked{};
  std::array<Jumps, 2> jumps;  // over the other side, between neighbours on this one
  Associations associations;

  explicit LexicalModel(size_t stems = kFirstWord);
  // Counts the links that `units` have, into `joint`.
  LexicalModel(const Bitext& bitext, const UnitNumbers& units);

  void add(WordId source, WordId target, float count);

  float count(WordId source, WordId target) const {
    return counts.row(source).get(target) + count_if_copied(source, target);
  }
  float count(int side, WordId own, WordId other) const {
    return side == kSource ? count(own, other) : count(other, own);
  }
  // A word that both sides spell alike is probably its own translation.
  static float count_if_copied(WordId source, WordId target) {
    return source == target && source >= kFirstWord;
  }
  // The chance of a stem, given the `stem` on `side` that it is linked to `count` times.
  float chance(float count, int side, WordId stem) const {
    return (count + 1e-4F) / (linked[side][stem] + 1);
  }
  float chance_unlinked(int side, WordId stem) const {
    return (unlinked[side][stem] + 0.02F) / (all_unlinked[side] + 1000);
  }
  // The share of a stem's occurrences that translate to nothing.
  float unlinked_share(int side, WordId stem) const {
    return unlinked[side][stem] / (unlinked[side][stem] + linked[side][stem] + 1);
  }

  template <class Archive>
  void fields(Archive& archive) {
    archive(counts, linked[0], linked[1], unlinked[0], unlinked[1], all_unlinked, jumps,
            associations);
  }
};

}  // namespace paramatch::learning
