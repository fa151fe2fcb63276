// Which neighbouring source words change places in translation, as adjective and noun may.
#pragma once

#include "learning/corpus/bitext.h"

namespace paramatch::learning {

class WordOrder {
 public:
  WordOrder() = default;
  // `may_compound` has a flag for each word, which small ones lack. Past `most_pairs`, those seen
  // once and in order are left out: their words predict as much.
  WordOrder(const Bitext& bitext, const UnitNumbers& units, std::vector<uint8_t> may_compound,
            size_t most_pairs = 250'000);

  // The chance that the translation of `right` comes before that of `left`.
  float inversion(WordId left, WordId right) const;
  // As the translation of "first" does in French, where that of "green" follows.
  bool leads_its_noun(WordId left) const;
  bool may_be_compound(WordId left, WordId right) const {
    return may_compound_[left] && may_compound_[right];
  }

  template <class Archive>
  void fields(Archive& archive) {
    archive(may_compound_, pairs_);
    for (Habits& one : habits_) archive(one.all, one.as_left, one.as_right);
  }

 private:
  struct Count {
    float inverted = 0, seen = 0;

    float share(float prior, float strength) const {
      return (inverted + prior * strength) / (seen + strength);
    }
  };
  struct Habits {
    Count all;
    std::vector<Count> as_left = std::vector<Count>(kFirstWord), as_right = as_left;

    float prior() const { return all.share(0.1F, 10); }
  };

  std::vector<uint8_t> may_compound_ = std::vector<uint8_t>(kFirstWord);
  // The second is of compounds. A noun keeps its place before "of", but not before another noun.
  std::array<Habits, 2> habits_;
  Table<Count> pairs_;
};

}  // namespace paramatch::learning
