// Whether a change carries its differences whole, and whether the memories vouch for its words.
// These are rules, and not learned: a translator's edits say little about a lost negation.
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// A difference is `incomplete` if one of its query words has no translation in the change, if the
// translation of one of its stored words stays or cannot be found, or if it leaves no trace.
// A hunk is `attested` if the memories have each of its translations, and nothing is guessed.
// A change's `decisive_words` are the words of its differences that are nearly always translated,
// and `old_wording_chance` is the greatest that the stored target fits a new one as it is.
// `options` are those of the best path that translate the change's differences.
void account_for(Change& change, const std::vector<const Option*>& options, const Query& query,
                 const Comparison& comparison);

// A difference of the search that a suggestion does not carry, or only in part.
struct Unrepaired {
  int difference;
  std::optional<Range> target;  // the stored target's characters to edit, or a place among them
};

std::vector<Unrepaired> unrepaired_in(const Query& query, const Comparison& comparison,
                                      const std::vector<Change>& changes);

}  // namespace paramatch::learning
