// The words that negate, and the wordings that say "not" without one: "impossible", "unless".
#pragma once

#include "learning/corpus/bitext.h"

namespace paramatch::learning {

struct Statistics;

constexpr int kWidestNegation = 10;  // tokens, between two words that go together
// A word that implies a negation this often says it, wherever it stands.
constexpr float kLeastChanceAlone = 0.5F;

class Negations {
 public:
  // How often some wording occurs with no negation on its own side of the unit.
  struct Uses {
    float all = 0;
    float implying = 0;  // of those, with one on the other side

    // Or 0, if too few imply one.
    float share(float fewest) const { return implying < fewest ? 0 : implying / all; }
    // So low that one unit is never enough. A pair that `is_counted` does not vouch for itself.
    float chance(bool is_counted) const { return (implying - is_counted - 0.5F) / (all + 1); }
  };

  Negations() = default;
  // The statistics need only their lexicon and their counts of words.
  Negations(const Statistics& statistics, const UnitNumbers& units);

  // A listed word. One side's list is enough, since the lexicon gives the other's.
  bool has(int side, WordId word) const { return std::ranges::count(words_[side], word); }
  // Whether two in this order are often one negation, as "ne" and "pas" are.
  bool go_together(int side, WordId first, WordId second) const {
    return std::ranges::count(together_[side], pair_key(first, second));
  }

  Uses of_word(int side, WordId word) const { return uses_[side].get(pair_key(word, kAbsent)); }
  // As the translation of a stem of the other side: "invalide" for "valid".
  Uses of_link(int side, WordId stem, WordId other_stem) const {
    return uses_[side].get(pair_key(stem, other_stem));
  }
  // Whether the rare words that begin or end like it often imply one, as with "nepoužit" and
  // "okunamıyor". A frequent word must also do so itself.
  bool has_negating_affix(const Statistics& statistics, Side side, WordId word,
                          TextView spelling) const;
  // Of a target's negation: the units that have it, and those whose source says "not" in some way.
  Uses of_negation(WordId word) const { return answered_.get(pair_key(word, kAbsent)); }
  // Likewise of two neighbours, one of which is a negation.
  Uses of_neighbours(WordId left, WordId right) const {
    return answered_.get(pair_key(left, right));
  }

  template <class Archive>
  void fields(Archive& archive) {
    archive(words_[0], words_[1], together_[0], together_[1], uses_[0], uses_[1], answered_);
  }

 private:
  // Also notes the words that go together.
  std::vector<bool> find_negated(const Bitext& bitext, const UnitNumbers& units, Side side);
  void count_answered(const Bitext& bitext, const UnitNumbers& units,
                      const std::array<std::vector<bool>, 2>& negated);

  std::array<std::vector<WordId>, 2> words_;
  std::array<std::vector<uint64_t>, 2> together_;
  std::array<Table<Uses>, 2> uses_;  // of the wordings that often imply a negation
  Table<Uses> answered_;
};

}  // namespace paramatch::learning
