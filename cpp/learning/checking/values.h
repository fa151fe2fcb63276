#pragma once

#include "learning/checking/coverage.h"

namespace paramatch::learning {

// Numbers, units, dates, codes and placeholders that one side has and the other lacks. The
// coverage may be empty.
void find_unpaired_values(const Statistics& statistics, const SegmentPair& pair,
                          const Coverage& coverage, std::vector<Fault>& out);

// Two values, each of which stands beside the translation of the other's neighbour.
void find_swapped_values(const SegmentPair& pair, const Coverage& coverage,
                         std::vector<Fault>& out);

}  // namespace paramatch::learning
