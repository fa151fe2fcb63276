// The small words that a new word mostly comes with, as Collocation::second_part finds them.
#pragma once

#include "learning/repair/guard.h"

namespace paramatch::learning {

// Whether a new word for the query's at `at` has such a part, and none stands near.
bool lacks_second_part(const OutputWord& word, int at, const Hunk& hunk, const Guard& guard);

// "Porte" has come for "cover", and no "sur".
bool lacks_a_preposition(const Hunk& hunk, const Guard& guard);

}  // namespace paramatch::learning
