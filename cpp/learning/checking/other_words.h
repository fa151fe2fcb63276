// A word of the target that translates another word than the source has in its place: "avant" for
// "after".
#pragma once

#include "learning/checking/coverage.h"
#include "learning/checking/word_lists.h"

namespace paramatch::learning {

void find_other_words(const MemorySet& memories, const SegmentPair& pair, const Coverage& coverage,
                      Evidence& evidence, const WordLists& lists, std::vector<Fault>& out);

}  // namespace paramatch::learning
