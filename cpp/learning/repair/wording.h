// Accepted changes as edits of the stored target's characters, with capitals and spacing.
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// A value in an edit's text that is still written as the query writes it.
struct CopiedValue {
  Range characters, query;
  bool localised;  // whether the memory suggests the target's separators for it
};

// The ranges count characters.
struct Edit {
  enum Type { kValue, kUnit, kPhrase, kGlossary, kForm };

  Type type;
  Range stored{}, query{}, target{};
  Text text{};
  std::vector<CopiedValue> values{};
  UnitRef unit{};
  bool sure = false;
};

// In the target's order. They do not overlap.
std::vector<Edit> edits_of(const Query& query, const Comparison& comparison,
                           const std::vector<Change>& changes);

}  // namespace paramatch::learning
