// Words that were typed or pasted twice.
#pragma once

#include "learning/checking/fault.h"
#include "learning/model/statistics.h"

namespace paramatch::learning {

// The second copy, unless the source repeats itself too.
std::optional<Fault> find_repetition(const Statistics& statistics, const SegmentPair& pair);

}  // namespace paramatch::learning
