// How far a memory's sources set two words against each other, as they seldom do synonyms.
#pragma once

#include "learning/model/statistics.h"

namespace paramatch::learning {

// Each is the logarithm of how much more often it happens than by chance, and 0 if it never does.
struct Contrast {
  float side_by_side;  // "import or export"
  float like_places;   // between the same four words
};

Contrast contrast_of(const Statistics& statistics, WordId one, WordId other);

}  // namespace paramatch::learning
