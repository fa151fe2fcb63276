// Which source words a frequent target word owes its presence to, wherever they stand. French "ne"
// is in a sentence because of "not", though it stands where "shall" does.
#pragma once

#include "learning/corpus/bitext.h"

namespace paramatch::learning {

class Associations {
 public:
  Associations() = default;
  Associations(const Bitext& bitext, const UnitNumbers& units);

  // Whether the source stem is among those that go best with the target stem, by the phi
  // coefficient over the units.
  bool go_together(WordId source_stem, WordId target_stem) const;
  // Whether it also stands in most units that have the target stem.
  bool is_cause(WordId source_stem, WordId target_stem) const;
  // The cause that goes best with it, or kBoundary.
  WordId cause_of(WordId target_stem) const;
  // Only frequent stems are counted.
  bool is_counted(WordId source_stem) const { return counted_.get(source_stem); }

  template <class Archive>
  void fields(Archive& archive) {
    archive(partners_, counted_);
  }

 private:
  struct Partner {
    WordId source_stem = kBoundary;
    float phi = 0;
    bool is_cause = false;
  };

  Table<std::array<Partner, 4>> partners_;  // by target stem, strongest first
  Table<char> counted_;
};

}  // namespace paramatch::learning
