// Which capitals of a target word are its own.
#pragma once

#include "learning/corpus/bitext.h"

namespace paramatch::learning {

// For each word, the casing that it has where its source has no capital. One that mostly stands in
// the names of buttons has a capital only because their sources do.
std::vector<Casing> own_casings(const Bitext& bitext, const UnitNumbers& units);

}  // namespace paramatch::learning
