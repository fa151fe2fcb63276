// The splitter's answer for runs of plain ASCII, which most are, without asking it.
#pragma once

#include <optional>

#include "text/pieces.h"

namespace paramatch {

// Nothing if the run has any character but letters, digits and the marks in `shapes`, or if
// Unicode might join two of its pieces.
std::optional<std::vector<Piece>> split_plain_run(std::string_view run, const PlainShapes& shapes);

}  // namespace paramatch
