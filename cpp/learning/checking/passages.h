// A whole sentence, aside or clause that one side lacks. Its words often seem covered, as they
// recur in the rest.
#pragma once

#include "learning/checking/coverage.h"
#include "learning/checking/fault.h"

namespace paramatch::learning {

// An omission, an addition, or a sentence in the place of another. Precondition: the statistics are
// trained.
std::optional<Fault> find_lone_passage(const Statistics& statistics, const SegmentPair& pair,
                                       const Coverage& coverage);

}  // namespace paramatch::learning
