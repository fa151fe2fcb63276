// The spacing and capitals of a predicted word.
#pragma once

#include "learning/completion/votes.h"

namespace paramatch::learning::completion {

struct Writing {
  Gap gap;
  float spaced;  // the chance that any space stands before it
  Casing casing;
  float capitalised;  // the chance that its first letter is a capital
};

struct Prediction {
  int word;
  float chance;
  Writing writing;
};

Writing writing_of(const Votes& votes, const Prefix& prefix, const Evidence& evidence);

Text spelled(const TargetWord& word, Casing casing, char32_t apostrophe, const Tokenizer& language);

}  // namespace paramatch::learning::completion
