// Text into the tokens that are aligned and repaired. They are finer than those of the search
// where words are elided (l' + article), and coarser for codes, URLs and placeholders.
#pragma once

#include <vector>

#include "characters.h"

namespace paramatch::learning {

// The kinds from kNumber on are literals: they are carried over, not translated.
enum class Kind : uint8_t { kWord, kPunctuation, kNumber, kDate, kPlaceholder, kCode };
enum class Gap : uint8_t { kNone, kSpace, kNoBreak, kNarrow };

struct Token {
  int start = 0, end = 0;
  Kind kind = Kind::kWord;
  Gap gap = Gap::kNone;  // what precedes it
  Casing casing = Casing::kLower;
  bool separated = false;  // a number with a decimal or group separator
  bool modifier = false;   // the first part of a compound
  int accelerator = -1;    // where a word has a menu's _, & or ~
  uint64_t key = 0;        // equal for tokens that are spelled alike, case aside
  uint64_t stem = 0;       // a word's first letters; what a literal keeps in translation

  bool literal() const { return kind >= Kind::kNumber; }
  TextView in(TextView text) const { return text.substr(start, end - start); }
};

std::vector<Token> split(TextView text);

// Some letters as a token of their own.
Token word_token(TextView text, int start, int end, bool modifier);
uint64_t key_of(TextView word);

// The end of the inline tag at `at`, or `at` if there is none.
int skip_tag(TextView text, int at);

}  // namespace paramatch::learning
