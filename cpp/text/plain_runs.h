// The splitter's answer for runs of plain ASCII, which most are, without asking it.
#pragma once

#include <optional>

#include "text/tokenizer.h"

namespace paramatch {

// Nothing if the run has any character but letters, digits and the marks in `shapes`, or if
// Unicode or a date might join two of its parts.
std::optional<std::vector<Piece>> split_plain_run(std::string_view run, const PlainShapes& shapes);

}  // namespace paramatch
