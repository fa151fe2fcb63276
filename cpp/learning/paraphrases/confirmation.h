// What the memories say of one use of a paraphrase. The ranges count characters.
#pragma once

#include "learning/model/memory_state.h"

namespace paramatch::learning {

// Whether the wordings have a neighbour in common, and each has been seen beside the other's. If
// not, one is probably in another sense here: "the asset referenced" and "the active account".
bool fits_in_place(const Statistics& statistics, Text query, Range wording, Text source,
                   Range stored);

// Whether the memories show the query's `wording` translated as the target renders `stored`.
bool confirms(const MemorySet& memories, Text query, Range wording, Text source, Range stored,
              Text target);

}  // namespace paramatch::learning
