// Whether a suggestion has gained or lost a negation where its source has.
#pragma once

#include "learning/checking/coverage.h"

namespace paramatch::learning {

// Coverage lets a negation pass where another word may stand for it, and a word where it has part
// of its translation. But "shall use any" is not "utilisent aucun", nor "unless" a bare "sofern".
std::optional<Fault> find_turned_sense(const Statistics& statistics, const SegmentPair& pair,
                                       const Coverage& coverage, const SegmentPair& stored);

}  // namespace paramatch::learning
