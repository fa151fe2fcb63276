// Phrases of a text whose translation the memories agree on.
#pragma once

#include "learning/model/memory_state.h"

namespace paramatch::learning {

struct Fragment {
  Range span;  // in characters
  Text translation;
  UnitRef unit;
};

// Longest first, and apart. A phrase must be frequent, or else be in the job or in a recent unit.
std::vector<Fragment> fragments_in(const MemorySet& memories, Text text);

}  // namespace paramatch::learning
