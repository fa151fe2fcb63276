// Words that a hunk leaves as they were, and that may no longer agree with it.
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// A token of the stored target, for the translator to look at.
std::optional<int> word_that_may_disagree(const Hunk& hunk, const std::vector<Change>& changes,
                                          const Segment& target, const Statistics& statistics);

}  // namespace paramatch::learning
