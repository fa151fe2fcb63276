// Questions about single phrases. All ranges here count characters.
#pragma once

#include "knowledge.h"

namespace paramatch::learning {

// The translation of each span of one side of a pair, in as many parts as it has.
std::vector<std::vector<Range>> aligned_spans(const Knowledge& knowledge, Text source, Text target,
                                              int side, const std::vector<Range>& spans);

// Whether the memory shows the query's `wording` translated as the target renders `stored`.
bool confirms(const Knowledge& knowledge, Text query, Range wording, Text source, Range stored,
              Text target);

// The frequent phrases in a text, longest first and apart, each with its usual translation.
std::vector<std::pair<Range, Text>> phrases_in(const Knowledge& knowledge, Text text);

}  // namespace paramatch::learning
