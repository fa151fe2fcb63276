// A menu's mnemonic, which the query has and a suggestion would lack.
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// The sign that the hunk's first word should take, or 0. The hunk takes the target's only mnemonic
// away, or translates the word that brings the query's.
char32_t lost_mnemonic(const Hunk& hunk, const Segment& query, const SegmentPair& stored);

}  // namespace paramatch::learning
