// Words of the stored target that a hunk takes away with no good reason.
#pragma once

#include "learning/repair/guard.h"

namespace paramatch::learning {

constexpr float kLeastChanceOfOwnSource = 0.1F;

// Whether a word goes that the query still needs, or that only a weak link ties to a difference.
bool loses_a_word(const Hunk& hunk, const Guard& guard);

// Whether more goes than the differences explain, or less than a whole word, or a free wording.
bool may_lose_a_word(const Hunk& hunk, const Guard& guard);

// Whether an article, a preposition or an auxiliary goes, and the new words may need it as well.
bool may_lose_a_small_word(const Hunk& hunk, const Guard& guard);

}  // namespace paramatch::learning
