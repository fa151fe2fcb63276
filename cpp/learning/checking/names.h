// Names, which a translation mostly copies.
#pragma once

#include "learning/checking/coverage.h"

namespace paramatch::learning {

// One that the target lacks, where another stands in its place. Precondition: the statistics are
// trained.
std::optional<Fault> find_other_name(const Statistics& statistics, const SegmentPair& pair,
                                     const Coverage& coverage, Evidence& evidence);

}  // namespace paramatch::learning
