// An "only" or "except" that one side of a pair lacks. It is one word, and so too little for a gap.
#pragma once

#include "learning/checking/coverage.h"

namespace paramatch::learning {

std::optional<Fault> find_lone_restriction(const Statistics& statistics, const SegmentPair& pair,
                                           const Coverage& coverage, bool is_counted);

}  // namespace paramatch::learning
