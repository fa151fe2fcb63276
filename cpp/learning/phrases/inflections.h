// Target words are forms of each other if they start alike and translate the same source word.
#pragma once

#include "learning/corpus/bitext.h"

namespace paramatch::learning {

using Inflections = std::array<WordId, 6>;  // ends at the first kBoundary

// For each target word, its other forms: le has la, l' and les.
std::vector<Inflections> find_inflections(const Bitext& bitext, const UnitNumbers& units);

}  // namespace paramatch::learning
