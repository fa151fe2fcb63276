// Minimum risk training (Smith and Eisner 2006) over paths drawn from the decoder.
#pragma once

#include "learning/repair/features.h"
#include "learning/training/held_out.h"

namespace paramatch::learning {

// The weights under which the decoder's suggestions need the fewest edits.
Features tune(const std::vector<HeldOutSegment>& segments, const Workers& workers);

}  // namespace paramatch::learning
