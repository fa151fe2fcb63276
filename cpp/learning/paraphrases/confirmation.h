#pragma once

#include "learning/model/memory_state.h"

namespace paramatch::learning {

// Whether the memories show the query's `wording` translated as the target renders `stored`. The
// ranges count characters.
bool confirms(const MemorySet& memories, Text query, Range wording, Text source, Range stored,
              Text target);

}  // namespace paramatch::learning
