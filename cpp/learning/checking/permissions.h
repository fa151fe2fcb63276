// A "may" on one side only. No other word need stand for it, since a plain verb says "shall".
#pragma once

#include "learning/checking/other_words.h"

namespace paramatch::learning {

std::optional<Fault> find_lone_permission(const Statistics& statistics, const SegmentPair& pair,
                                          const Coverage& coverage, const AreOpposed& are_opposed);

}  // namespace paramatch::learning
