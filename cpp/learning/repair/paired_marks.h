// Brackets, quotation marks and the commas of an aside keep their mates. A translator's own ones,
// such as the 「」 around a menu's name, have no links, and so come and go with their neighbours.
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// The hunks are in order. A mark that goes from the edge of one stays, and a stray new one goes.
// If some mark is still without its mate, the hunks that have such marks are guesses.
void keep_marks_paired(std::vector<Hunk>& hunks, const Query& query, const Comparison& comparison);

}  // namespace paramatch::learning
