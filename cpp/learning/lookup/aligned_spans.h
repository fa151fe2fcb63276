#pragma once

#include "learning/model/statistics.h"

namespace paramatch::learning {

// The translation of each span of one side of a pair, in as many parts as it has. All ranges count
// characters.
std::vector<std::vector<Range>> aligned_spans(const Statistics& statistics, Text source,
                                              Text target, Side side,
                                              const std::vector<Range>& spans);

}  // namespace paramatch::learning
