// Accepted changes as edits of the stored target's characters, with capitals and spacing.
#pragma once

#include "proposal.h"

namespace paramatch::learning {

// A number or date in an edit's text that is still written as the query writes it.
struct Literal {
  Range characters;
  Kind kind;
  bool localised;  // whether the memory suggests the target's separators for it
};

// The ranges count characters.
struct Edit {
  enum Type { kNumber, kDate, kCode, kPhrase, kGlossary, kForm };

  Type type;
  Range stored, query, target;
  Text text;
  std::vector<Literal> literals{};
  uint32_t unit = kNoUnit;
};

// The characters of some tokens. No tokens give the place before the next.
Range characters_of(const Segment& text, Range tokens);

// In the target's order. They do not overlap.
std::vector<Edit> edits_of(const Query& query, const Comparison& comparison,
                           const std::vector<Change>& changes);

}  // namespace paramatch::learning
