// Gives words the endings that a suggestion's nouns call for. The search cannot: it sees three
// words at a time, and a change next door may be withdrawn after it.
#pragma once

#include "learning/concord/concord.h"
#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// A stored word that gets another ending is a new hunk of the nearest accepted change. One that is
// only in doubt is the nearest hunk's `disagreeing`, and a new word in doubt makes its hunk a
// guess.
void make_agree(std::vector<Change>& changes, const Concord& concord, const Query& query,
                const Comparison& comparison);

}  // namespace paramatch::learning
