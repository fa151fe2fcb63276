// Whether a change carries its differences whole, and whether they need it.
// These are rules, and not learned: a translator's edits say little about a lost negation.
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// A difference is `incomplete` if one of its query words has no translation in the change, if the
// translation of one of its stored words stays or cannot be found, or if it leaves no trace.
// It also sets `attested`, in the hunks and the change.
// A change's `decisive_words` are the words of its differences that are nearly always translated,
// and `old_wording_chance` is the greatest that the stored target fits a new one as it is.
// `options` are those of the best path that translate the change's differences.
void account_for(Change& change, const std::vector<const Option*>& options, Query& query,
                 const Comparison& comparison);

}  // namespace paramatch::learning
