// What a suggestion leaves to the translator.
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// A difference of the search that a suggestion does not carry, or only in part: a later word may
// have to agree with it.
struct Unrepaired {
  int difference;
  std::optional<Range> target;  // the stored target's characters to edit, or a place among them
};

std::vector<Unrepaired> unrepaired_in(const Query& query, const Comparison& comparison,
                                      const std::vector<Change>& changes);

}  // namespace paramatch::learning
