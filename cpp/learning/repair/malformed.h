// Faults of form that a hunk would leave, however well the memory attests its words.
#pragma once

#include "learning/repair/guard.h"

namespace paramatch::learning {

// Whether it parts a verb from its particle, doubles a word, runs two words together, brings
// empty brackets, or changes an ending for no reason.
bool is_malformed(const Hunk& hunk, const Guard& guard);

// Whether a word stays that belonged to the old ones, or the new ones lack one that they govern.
bool may_be_malformed(const Hunk& hunk, const Guard& guard);

// Whether a new word for the query's at `at` mostly has a second part, and none stands near.
bool lacks_second_part(const OutputWord& word, int at, const Hunk& hunk, const Guard& guard);

}  // namespace paramatch::learning
