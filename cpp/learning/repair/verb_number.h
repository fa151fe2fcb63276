// "Sont" for "shall be" becomes "ne doivent pas être" for "must not be", though the memory may have
// that phrase only with "doit".
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// Gives a listed verb the number of the one that it replaces, if the subject cannot have changed.
void keep_verb_number(std::vector<Change>& changes, const Query& query,
                      const Comparison& comparison);

}  // namespace paramatch::learning
