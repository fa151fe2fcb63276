// A word of the target that translates another word than the source has in its place: "avant" for
// "after".
#pragma once

#include "learning/checking/antonyms.h"

namespace paramatch::learning {

// Whether a side's language lists two of its words as opposites, or as members of one set.
using AreOpposed = std::function<bool(int side, Text, Text)>;

void find_other_words(const MemorySet& memories, const SegmentPair& pair, const Coverage& coverage,
                      Evidence& evidence, const AreOpposed& are_opposed,
                      const OppositesOf& opposites_of, std::vector<Fault>& out);

}  // namespace paramatch::learning
