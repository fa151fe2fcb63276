// Whether a change that takes a negation away has taken the right one, and just that.
#pragma once

#include "learning/repair/guard.h"

namespace paramatch::learning {

// Whether the change takes one word away for a negation, and needs to do no more.
bool only_loses_negation(const Guard& guard);
bool loses_negation_oddly(const Hunk& hunk, const Guard& guard);

}  // namespace paramatch::learning
