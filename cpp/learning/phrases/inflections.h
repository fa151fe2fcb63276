// Target words are forms of each other if they start alike and translate the same source word.
#pragma once

#include "learning/corpus/bitext.h"

namespace paramatch::learning {

using Inflections = std::array<WordId, 6>;  // ends at the first kBoundary

// For each target word, its other forms: le has la, l' and les.
std::vector<Inflections> find_inflections(const Bitext& bitext, const UnitNumbers& units);

// For each word, a number for the longest of the language's usual endings that it has, or 0. Those
// are what most often lengthens one form to another: "neue" and "vorige" end alike.
std::vector<uint8_t> find_endings(const Vocabulary& vocabulary,
                                  const std::vector<Inflections>& inflections);

}  // namespace paramatch::learning
