// Faults of form that a hunk would leave, however well the memory attests its words.
#pragma once

#include "learning/repair/guard.h"

namespace paramatch::learning {

// Whether it parts a verb from its particle, doubles a word, runs two words together, brings
// empty brackets, or changes an ending for no reason.
bool is_malformed(const Hunk& hunk, const Guard& guard);

// Whether a word stays beside it that belonged to the old ones.
bool strands_a_word(const Hunk& hunk, const Guard& guard);

}  // namespace paramatch::learning
