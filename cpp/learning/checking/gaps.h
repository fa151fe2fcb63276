// Faults that show as words with nothing on the other side.
#pragma once

#include "learning/checking/coverage.h"

namespace paramatch::learning {

// A target that is empty, or has the source's own words where the memories translate them.
std::optional<Fault> find_untranslated(const Statistics& statistics, const SegmentPair& pair);

std::optional<Fault> find_unrelated(const SegmentPair& pair, const Coverage& coverage);

void find_negations(const Statistics& statistics, const SegmentPair& pair, const Coverage& coverage,
                    std::vector<Fault>& out);

// The worst omission and the worst addition. If `strict`, one word is enough.
void find_gaps(const Statistics& statistics, const SegmentPair& pair, const Coverage& coverage,
               bool strict, std::vector<Fault>& out);

}  // namespace paramatch::learning
