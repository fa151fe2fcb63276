// A word in capitals that the stored target left untranslated shows that the one in its place is a
// keyword too. The memory would give "OFFSET" the translation of "offset".
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// Puts the query's own word in the place of such a translation, as a guess.
void keep_keywords(Hunk& hunk, const Query& query, const Comparison& comparison);

// The reverse: whether a hunk copies a keyword or a name in code, as "DAYS360", in the place of one
// that the stored target had translated.
bool copies_translated_name(const Hunk& hunk, const Query& query, const Comparison& comparison);

// Whether it gives a plain word for a keyword, in the place of another: "Modus" for "MODE".
bool gives_a_word_for_a_name(const Hunk& hunk, const Query& query, const Comparison& comparison);

// Whether it gives a word in capitals for a plain one: "WOCHEN", the function, for "weeks".
bool brings_a_keyword(const Hunk& hunk, const Query& query, const Comparison& comparison);

}  // namespace paramatch::learning
