// Words that keep the gender of a noun that has gone. The concord misses those that would be right
// in another case, as in "am Rand der Absatz", and those of a French plural.
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// Marks the first of them for each hunk, as `disagreeing`.
void mark_stale_genders(std::vector<Change>& changes, const Query& query,
                        const Comparison& comparison);

}  // namespace paramatch::learning
