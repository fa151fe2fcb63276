// Whether the memories vouch for the words that a hunk brings, and for the loss of those it
// replaces.
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// Of a link to a word that a change brings, and of one to a word that the target had already.
constexpr float kLeastChanceOfNewWord = 0.05F, kLeastChanceOfOldWord = 0.25F;

// `options` are those of the best path that translate the change's differences.
bool is_attested(const Hunk& hunk, const Change& change, const std::vector<const Option*>& options,
                 Query& query, const Comparison& comparison);

// Whether something speaks against an attested hunk. It may be worth making, but only as a guess.
bool is_doubtful(const Hunk& hunk, const Change& change, Query& query,
                 const Comparison& comparison);

}  // namespace paramatch::learning
