// How far a memory's sources set two words against each other, as they seldom do synonyms.
#pragma once

#include "learning/model/statistics.h"

namespace paramatch::learning {

// Whether some source has this one's phrase, with another word at one place.
bool is_seen_with(const Statistics& statistics, Sentence source, Range phrase, int at,
                  WordId instead);

// For "import or export", and for standing between the same four words, the logarithm of how much
// more often it happens than by chance. It is 0 if neither ever does.
float contrast_of(const Statistics& statistics, WordId one, WordId other);

}  // namespace paramatch::learning
