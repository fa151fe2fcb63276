// What the aligner knows a word or a mark by.
#pragma once

#include "text/conventions.h"
#include "text/parts.h"

namespace paramatch {

struct WordKeys {
  Hash key = 0, stem = 0;  // as a part's, but for its place
  Casing casing = Casing::kLower;
  bool is_variant = false;  // normalising may change the spelling, and so all this
};

inline bool is_mnemonic(char32_t code) { return code == U'_' || code == U'&' || code == U'~'; }

Casing casing_of(TextView spelling);
WordKeys keys_of(TextView spelling, bool is_word, const Conventions& conventions);

}  // namespace paramatch
