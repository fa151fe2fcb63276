// The memory may have two nouns only by themselves, where the target's language makes one word of
// them: "Schraffur Palette" is "Schraffurpalette".
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// Joins those that the accepted changes put side by side, as a guess.
void join_compounds(std::vector<Change>& changes, const Query& query, const Comparison& comparison);

}  // namespace paramatch::learning
