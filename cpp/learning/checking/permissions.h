// A "may" on one side only. No other word need stand for it, since a plain verb says "shall".
#pragma once

#include "learning/checking/coverage.h"
#include "learning/checking/word_lists.h"

namespace paramatch::learning {

std::optional<Fault> find_lone_permission(const Statistics& statistics, const SegmentPair& pair,
                                          const Coverage& coverage, const WordLists& lists);

}  // namespace paramatch::learning
