#pragma once

#include "learning/corpus/segment.h"

namespace paramatch::learning {

constexpr int kMostSortedWords = 6;

// Sorts places in `tokens` by so many `words`, of which the first is at `offset` from a place and
// each is a `step` from the last. A kBoundary ends them, as does the start of the tokens.
void sort_by_context(const std::vector<CorpusToken>& tokens, std::span<uint32_t> places, int offset,
                     int step, int words);

}  // namespace paramatch::learning
