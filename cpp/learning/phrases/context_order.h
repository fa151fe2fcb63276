#pragma once

#include "learning/corpus/bitext.h"
#include "learning/support/packed_numbers.h"

namespace paramatch::learning {

// Places in one side of some units, sorted by the words that are read from each. A kBoundary ends
// those, and places that read alike stay in the order of the text.
struct ContextOrder {
  // Forwards, each word's place is read from. Backwards, each place and the unit's end are read up
  // to, so the first word is the one before.
  enum class Reading { kForwards, kBackwards };

  ContextOrder() = default;
  ContextOrder(const Bitext& bitext, Side side, const UnitNumbers& units, Reading reading,
               int words);

  // Of `places`.
  Span starting_with(WordId word) const { return {buckets[word], buckets[word + 1]}; }

  template <class Archive>
  void fields(Archive& archive) {
    archive(places, buckets);
  }

  PackedNumbers places;
  std::vector<uint32_t> buckets = std::vector<uint32_t>(kFirstWord + 1);  // by first word
};

}  // namespace paramatch::learning
