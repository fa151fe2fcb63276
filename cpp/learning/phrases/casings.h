// Which capitals of a target word are its own, and which its place gives it.
#pragma once

#include <optional>

#include "learning/corpus/bitext.h"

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
  struct Tally {
    float small = 0, capital = 0;

    void add(const CorpusToken& token);
    float all() const { return small + capital; }
    float rarer() const { return std::min(small, capital); }
  };

  std::vector<Casing> own_;
  // Of the words with both, by pair_key(previous, word). A kBoundary in it stands for any word.
  Table<Tally> by_place_;
};

}  // namespace paramatch::learning
