// Two nouns that meet for the first time and keep their order, though the memory often turns
// such pairs round: "la taille du système" is no "size system".
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// Makes a guess of each hunk that brings one of them.
void doubt_crossed_nouns(std::vector<Change>& changes, const Query& query,
                         const Comparison& comparison);

}  // namespace paramatch::learning
