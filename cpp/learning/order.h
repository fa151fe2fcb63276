// Which neighbouring source words change places in translation, as adjective and noun may.
#pragma once

#include "bitext.h"

namespace paramatch::learning {

class WordOrder {
 public:
  WordOrder() = default;
  WordOrder(const Bitext& bitext, const std::vector<uint32_t>& units);

  // The chance that the translation of `right` comes before that of `left`.
  float inversion(Word left, Word right) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(all_, as_left_, as_right_, pairs_);
  }

 private:
  struct Tally {
    float inverted = 0, seen = 0;

    float share(float prior, float strength) const {
      return (inverted + prior * strength) / (seen + strength);
    }
  };

  Tally all_;
  std::vector<Tally> as_left_ = std::vector<Tally>(kFirstWord), as_right_ = as_left_;
  Table<Tally> pairs_;
};

}  // namespace paramatch::learning
