// Gives each negation of a pair its own counterpart, so that one cannot stand for two.
#pragma once

#include "learning/checking/coverage.h"

namespace paramatch::learning {

// Whether a word of the other side says the negation at `at` without being one, as
// "impossible" does. A pair that `is_counted` in the statistics does not vouch for itself.
bool carries_negation(const Statistics& statistics, int side, Sentence own, int at, WordId word,
                      TextView spelling, bool is_counted);

// Whether a word has a counterpart that needs no negation beside it. "Indirectement" says what
// "indirectly" does, and so cannot also say "not".
bool is_spoken_for(const Statistics& statistics, const SegmentPair& pair, const Coverage& coverage,
                   int side, int at);

// Covers those that have a counterpart. Their words must have `is_negation`.
void cover_negations(const Statistics& statistics, const SegmentPair& pair, bool is_counted,
                     Coverage& coverage);

}  // namespace paramatch::learning
