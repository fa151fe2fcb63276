// Which capitals of a target word are its own, and which its place gives it.
#pragma once

#include "learning/phrases/capital_chances.h"

namespace paramatch::learning {

// It counts only words whose source has no capital. One that mostly stands in the names of buttons
// has a capital only because their sources do.
class Casings {
 public:
  Casings() = default;
  Casings(const Bitext& bitext, const UnitNumbers& units);

  Casing operator[](WordId word) const { return own_[word]; }
  // That of a word with both, if the one before it decides: "zum Öffnen", but "zu öffnen".
  std::optional<Casing> after(WordId previous, WordId word) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(own_, by_place_);
  }

 private:
  std::vector<Casing> own_;
  // Of the words with both, by pair_key(previous, word). A kBoundary in it stands for any word.
  Table<CapitalCount> by_place_;
};

}  // namespace paramatch::learning
