// A word that is translated by its opposite, as "invalid" is by "valide", and "known" by "inconnu".
#pragma once

#include "learning/checking/coverage.h"

namespace paramatch::learning {

// Each fault has one span, and as `usual` the word that would have to be negative for it to be one.
// Only a list can tell that: "joystick" too may be in negative units alone.
std::vector<Fault> find_opposites(const Statistics& statistics, const SegmentPair& pair,
                                  const Coverage& coverage, bool is_counted);

}  // namespace paramatch::learning
