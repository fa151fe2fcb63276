// A negation can be there, rightly translated, and still deny something else than the query does.
#pragma once

#include "learning/repair/guard.h"

namespace paramatch::learning {

// Whether a hunk leaves a negation beside another, or with the wrong verb.
bool negates_wrongly(const Hunk& hunk, const Guard& guard);

// Whether it leaves one where the memory has none, or has it only in another sense.
bool negates_oddly(const Hunk& hunk, const Guard& guard);

}  // namespace paramatch::learning
