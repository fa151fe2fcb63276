// Links for words that the lexicon has never seen together, in a unit that is newer than it.
#pragma once

#include "learning/model/statistics.h"

namespace paramatch::learning {

// Takes away the links that no count supports, and links the runs of content words that are then
// left on both sides, where they stand beside the same neighbours.
void link_new_words(const Statistics& statistics, SegmentPair& pair, Links links);

}  // namespace paramatch::learning
