#include "text/characters.h"

#include <algorithm>
#include <vector>

#include "text/scanner.h"

namespace paramatch {
namespace {

Script script_of_letter(char32_t code) {
  const auto in = [&](char32_t first, char32_t last) { return code >= first && code <= last; };
  if (in(0x30A1, 0x30FF) || in(0xFF66, 0xFF9F)) return Script::kKatakana;
  const bool thai_to_khmer = in(0xE00, 0xEFF) || in(0x1000, 0x109F) || in(0x1780, 0x17FF);
  const bool han_or_hiragana = in(0x3005, 0x309F) || in(0x3400, 0x9FFF) || in(0xF900, 0xFAFF);
  return thai_to_khmer || han_or_hiragana ? Script::kUnspaced : Script::kLetter;
}

Script script_of(char32_t code, std::string_view category) {
  if (category == "Nd") return Script::kDigit;
  if (category[0] == 'L') return script_of_letter(code);
  if (category[0] == 'Z' || category == "Cc" || code == 0x200B) return Script::kSpace;
  return category[0] == 'M' || category == "Cf" ? Script::kMark : Script::kSymbol;
}

Symbol symbol_of(char32_t code, std::string_view category) {
  if (category == "Ps" || category == "Pi") return Symbol::kOpening;
  if (category == "Pf" || among(code, U"\"'`")) return Symbol::kOpeningOrClosing;
  return category == "Sc"   ? Symbol::kCurrency
         : category == "Sm" ? Symbol::kOperator
                            : Symbol::kOther;
}

std::vector<Character> describe(std::string_view categories, Mappings (*mappings)(char32_t)) {
  std::vector<Character> table;
  table.reserve(kDescribedCharacters);
  for (char32_t code = 0; code < kDescribedCharacters; ++code) {
    const auto category = 2 * code < categories.size() ? categories.substr(2 * code, 2) : "Cn";
    const auto [lower, upper, digit] = mappings(code);
    char32_t folded = is_apostrophe(code) ? U'\'' : lower == U'ς' ? U'σ' : lower;
    if (digit >= 0) folded = U'0' + digit;
    table.push_back({script_of(code, category), symbol_of(code, category), lower, upper, folded});
  }
  return table;
}

}  // namespace

void set_characters(std::string_view categories, Mappings (*mappings)(char32_t)) {
  // Never freed: threads may still be reading it while the process exits.
  static const auto* table = new std::vector<Character>(describe(categories, mappings));
  character_table = table->data();
}

void decode(std::string_view utf8, Text& text) {
  text.resize(utf8.size());
  char32_t* out = text.data();
  for (std::size_t at = 0; at < utf8.size();) {
    char32_t code = static_cast<unsigned char>(utf8[at++]);
    if (code >= 0x80) {
      int more = code >= 0xF0 ? 3 : code >= 0xE0 ? 2 : 1;
      code &= 0x3FU >> more;
      for (; more > 0 && at < utf8.size(); --more) code = code << 6 | (utf8[at++] & 0x3F);
    }
    *out++ = code;
  }
  text.resize(static_cast<std::size_t>(out - text.data()));
}

std::string encode(TextView text) {
  std::size_t size = 0;
  for (const char32_t code : text)
    size += 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  std::string utf8(size, 0);
  char* out = utf8.data();
  if (size == text.size()) {
    std::ranges::transform(text, out, [](char32_t code) { return static_cast<char>(code); });
    return utf8;
  }
  for (char32_t code : text) {
    if (code < 0x80) {
      *out++ = static_cast<char>(code);
      continue;
    }
    if ((code >= 0xD800 && code < 0xE000) || code > 0x10FFFF) code = 0xFFFD;
    int more = code >= 0x10000 ? 3 : code >= 0x800 ? 2 : 1;
    *out++ = static_cast<char>((0xFF80U >> more & 0xFF) | code >> 6 * more);
    while (more-- > 0) *out++ = static_cast<char>(0x80 | (code >> 6 * more & 0x3F));
  }
  utf8.resize(static_cast<std::size_t>(out - utf8.data()));
  return utf8;
}

int skip_tag(TextView text, int at) {
  const Scanner in(text);
  if (in.code(at) != U'<') return at;
  const int name = at + 1 + (in.code(at + 1) == U'/');
  const int number = in.skip(name, ascii_letter);
  int end = in.skip(number, ascii_digit);
  if (number == name || end == number) return at;
  end += in.code(end) == U'/';
  return in.code(end) == U'>' ? end + 1 : at;
}

}  // namespace paramatch
