// A fixed term's words are linked among themselves by chance, so a phrase pair may hold only a part
// of its translation: "valeurs mobilières" for "securities note".
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// Makes a guess of each hunk whose new term has a word in nearly all its units that the suggestion
// lacks.
void doubt_partial_terms(std::vector<Change>& changes, const Query& query,
                         const Comparison& comparison);

}  // namespace paramatch::learning
