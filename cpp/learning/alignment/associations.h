// Which source words a frequent target word owes its presence to, wherever they stand. French "ne"
// is in a sentence because of "not", though it stands where "shall" does.
#pragma once

#include "learning/corpus/bitext.h"

namespace paramatch::learning {

class Associations {
 public:
  Associations() = default;
  Associations(const Bitext& bitext, const UnitNumbers& units);

  // The phi coefficient of two stems over the units, or 0 if it is not among the target's highest.
  float strength(WordId source_stem, WordId target_stem) const;
  bool has_cause(WordId target_stem) const { return causes_.position(target_stem) > 0; }

  template <class Archive>
  void fields(Archive& archive) {
    archive(causes_);
  }

 private:
  struct Cause {
    WordId source_stem = kBoundary;
    float phi = 0;
  };

  Table<std::array<Cause, 4>> causes_;  // by target stem, strongest first
};

}  // namespace paramatch::learning
