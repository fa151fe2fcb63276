// What Unicode says of a character. The caller supplies the data, so there are no tables here.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

namespace paramatch {

using Text = std::u32string;
using TextView = std::u32string_view;

enum class Script : std::uint8_t { kSymbol, kSpace, kLetter, kDigit, kMark, kUnspaced, kKatakana };

// The ” and » that mostly close a quotation open one in Swedish and German.
enum class Symbol : std::uint8_t { kOther, kCurrency, kOperator, kOpening, kOpeningOrClosing };

struct Character {
  Script script;
  Symbol symbol;
  char32_t lower, upper;
  char32_t folded;  // lower case, with one apostrophe and ASCII digits
};

struct Mappings {
  char32_t lower, upper;
  int digit;  // or -1
};

// The later planes hold little but ideographs.
inline constexpr char32_t kDescribedCharacters = 0x20000;

// `categories` holds two letters, such as Lu, for each character from U+0000 on. Call it before
// making a tokenizer. Only the first call counts.
void set_characters(std::string_view categories, Mappings (*mappings)(char32_t));

// Each shared library has its own pointer. Tokenizer::share_characters sets it in another one.
inline std::atomic<const Character*> character_table = nullptr;

inline Character character(char32_t code) {
  const Character* table = character_table.load(std::memory_order_acquire);
  if (table && code < kDescribedCharacters) return table[code];
  const bool ideograph = code >= 0x20000 && code < 0x40000;
  return {ideograph ? Script::kUnspaced : Script::kSymbol, Symbol::kOther, code, code, code};
}

inline bool is_apostrophe(char32_t code) { return code == U'\'' || code == U'\u2019'; }
inline bool may_open(char32_t code) { return character(code).symbol >= Symbol::kOpening; }
inline bool among(char32_t code, TextView codes) { return codes.find(code) != TextView::npos; }

// Precondition: `utf8` is well formed.
void decode(std::string_view utf8, Text& text);
// A lone surrogate becomes U+FFFD.
std::string encode(TextView text);

// The end of the inline tag at `at`, or `at` if there is none.
int skip_tag(TextView text, int at);

}  // namespace paramatch
