// Rules that overrule the network where no memory shows how far to trust a wording.
#pragma once

#include "learning/completion/writing.h"

namespace paramatch::learning::completion {

// Moves chance to the next word of each of the evidence's terms, from the words that it replaces.
void prefer_terms(std::vector<Prediction>& predictions, const Prefix& prefix, const Ballot& ballot,
                  TextView letters, Evidence& evidence);

// Moves chance from a value as the source spells it to the target language's spelling.
void prefer_written_values(std::vector<Prediction>& predictions, const Evidence& evidence);

}  // namespace paramatch::learning::completion
