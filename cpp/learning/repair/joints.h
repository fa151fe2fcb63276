// Mends the places where a suggestion's new words meet each other or the stored ones. The search
// cannot: it may lack the right form, and a change next door may be withdrawn after it.
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// The hunks of the accepted changes, in order, with "de un" as "d'un", "l'table" as "la table" and
// "de le" as "du". A hunk is no longer sure if two words still clash in it.
std::vector<Hunk> joined_hunks(const std::vector<Change>& changes, const Query& query,
                               const Comparison& comparison);

}  // namespace paramatch::learning
