// What Unicode says of a character. The caller supplies the data, so there are no tables here.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace paramatch::learning {

using Text = std::u32string;
using TextView = std::u32string_view;

enum class Script : uint8_t { kSymbol, kSpace, kLetter, kDigit, kMark, kUnspaced, kKatakana };
enum class Casing : uint8_t { kLower, kTitle, kUpper, kMixed };

struct Character {
  Script script;
  bool currency;
  char32_t lower, upper;
  char32_t folded;
};

struct Mappings {
  char32_t lower, upper;
  int digit;  // or -1
};

// `categories` holds two letters, such as Lu, for each character from U+0000 on. Call it once,
// before any text is split. Later characters stand alone as symbols.
void set_characters(std::string_view categories, Mappings (*mappings)(char32_t));
Character character(char32_t code);

inline bool is_apostrophe(char32_t code) { return code == U'\'' || code == U'\u2019'; }
inline bool among(char32_t code, TextView codes) { return codes.find(code) != TextView::npos; }

Text recased(TextView word, Casing casing);

}  // namespace paramatch::learning
