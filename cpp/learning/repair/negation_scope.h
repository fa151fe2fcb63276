// A negation can be there, rightly translated, and still deny something else than the query does.
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// Whether a hunk leaves a negation beside another, or with the wrong verb.
bool negates_wrongly(const Hunk& hunk, const Change& change, const Query& query,
                     const Comparison& comparison);

// Whether it leaves one where the memory has none, or has it only in another sense.
bool negates_oddly(const Hunk& hunk, const Change& change, const Query& query,
                   const Comparison& comparison);

}  // namespace paramatch::learning
