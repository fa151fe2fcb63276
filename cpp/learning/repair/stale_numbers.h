// A word whose source has only changed its ending looks translated already, so the decoder may keep
// it: "jede Anwendungen" for "each application", where "all applications" stood.
#pragma once

#include "learning/concord/concord.h"
#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// Marks them as `disagreeing`. Another form alone would seldom do, as in "à l'articles".
void mark_stale_numbers(std::vector<Change>& changes, const Concord& concord, const Query& query,
                        const Comparison& comparison);

}  // namespace paramatch::learning
