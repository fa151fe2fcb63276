// The view of a text that is aligned and repaired. A part is a search token, a piece of one
// (l' + article, 4 + a) or a run of them (a placeholder, a URL, °C).
#pragma once

#include "support/hash.h"
#include "text/values.h"

namespace paramatch {

enum class Gap : std::uint8_t { kNone, kSpace, kNoBreak, kNarrow };
enum class Casing : std::uint8_t { kLower, kTitle, kUpper, kMixed };

struct Part {
  int start = 0, end = 0;  // in code points
  Kind kind = Kind::kWord;
  Gap gap = Gap::kNone;  // what precedes it
  Casing casing = Casing::kLower;
  bool separated = false;  // a number with a decimal or group separator
  bool unit = false;       // the symbol or code of a unit or currency, beside a number
  int accelerator = -1;    // where a word has a menu's _, & or ~
  Hash key = 0;            // equal for parts that are spelled alike, case and mnemonic aside
  Hash stem = 0;           // a word's first letters; a value's `value`
  // Of a value or a unit, and else 0: hashes of Value::reading and Value::other_reading. An
  // ordinal has its number's. `other_value` is `value` where there is one reading.
  Hash value = 0, other_value = 0;

  bool is_value() const { return kind >= Kind::kNumber; }
  // It may then be a name, as "sh_info" is, and have no mnemonic.
  bool has_inner_underscore(TextView text) const {
    return accelerator > start && text[accelerator] == U'_';
  }
  TextView in(TextView text) const { return text.substr(start, end - start); }
};

// Whether one can be the other's translation. Within one language, compare `value`: there 1.234 is
// not 1,234.
inline bool same_value(const Part& a, const Part& b) {
  return a.value != 0 && (a.value == b.value || a.value == b.other_value ||
                          a.other_value == b.value || a.other_value == b.other_value);
}

}  // namespace paramatch
