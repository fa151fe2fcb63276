// The splitter's answer for runs of ASCII words and common marks, which most are, without asking
// it.
#pragma once

#include "text/pieces.h"

namespace paramatch {

// Fails if the run has any other character, or if Unicode might join two words across a mark.
bool split_plain_run(std::string_view run, const PlainMarks& marks, std::vector<Piece>& pieces);

}  // namespace paramatch
