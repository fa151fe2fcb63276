#pragma once

#include "learning/checking/coverage.h"

namespace paramatch::learning {

// Source phrases that the memories always translate in one way, which this target does not have.
// The memory `job`, if there is one and it has the phrase, decides alone.
void find_other_terms(const Statistics& statistics, const SegmentPair& pair,
                      const Coverage& coverage, Evidence& evidence, int job,
                      std::vector<Fault>& out);

}  // namespace paramatch::learning
