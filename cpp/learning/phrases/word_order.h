// Which neighbouring source words change places in translation, as adjective and noun may.
#pragma once

#include "learning/corpus/bitext.h"

namespace paramatch::learning {

class WordOrder {
 public:
  WordOrder() = default;
  // Past `most_pairs`, those seen once and in order are left out: their words predict as much.
  WordOrder(const Bitext& bitext, const UnitNumbers& units, size_t most_pairs = 250'000);

  // The chance that the translation of `right` comes before that of `left`.
  float inversion(WordId left, WordId right) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(all_, as_left_, as_right_, pairs_);
  }

 private:
  struct Count {
    float inverted = 0, seen = 0;

    float share(float prior, float strength) const {
      return (inverted + prior * strength) / (seen + strength);
    }
  };

  Count all_;
  std::vector<Count> as_left_ = std::vector<Count>(kFirstWord), as_right_ = as_left_;
  Table<Count> pairs_;
};

}  // namespace paramatch::learning
