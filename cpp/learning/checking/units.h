// A number that has another unit of measure or currency on the other side, or none.
#pragma once

#include "learning/checking/coverage.h"

namespace paramatch::learning {

// The characters of a value and of its unit, if it has one.
TextView spelling_with_unit(const Segment& segment, int at);

void find_other_units(const Statistics& statistics, const SegmentPair& pair,
                      const Coverage& coverage, std::vector<Fault>& out);

}  // namespace paramatch::learning
