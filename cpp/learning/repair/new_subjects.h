// "La Commission soumet" becomes "les États membres soumettent", though "shall submit" stays.
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// Where a subject changes its number and its verb has stayed, gives that the new one, as a guess.
void follow_new_subjects(std::vector<Change>& changes, const Query& query,
                         const Comparison& comparison);

}  // namespace paramatch::learning
