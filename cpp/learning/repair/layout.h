// Where in the stored target the translation of each differing query word belongs.
#pragma once

#include "learning/repair/comparison.h"

namespace paramatch::learning {

// The query's word `at` goes before the target's word `before`.
struct Anchor {
  int before, at, difference;
};

// In the order of the suggestion. A difference with no query words has one anchor, at -1.
std::vector<Anchor> lay_out(const Query& query, const Comparison& comparison);

}  // namespace paramatch::learning
