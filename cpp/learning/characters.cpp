#include "characters.h"

#include <vector>

namespace paramatch::learning {
namespace {

std::vector<Character> characters;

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

}  // namespace

void set_characters(std::string_view categories, Mappings (*mappings)(char32_t)) {
  if (!characters.empty()) return;
  for (char32_t code = 0; code < categories.size() / 2; ++code) {
    const std::string_view category = categories.substr(2 * code, 2);
    const auto [lower, upper, digit] = mappings(code);
    char32_t folded = is_apostrophe(code) ? U'\'' : lower;
    if (digit >= 0) folded = U'0' + digit;
    characters.push_back({script_of(code, category), category == "Sc", lower, upper, folded});
  }
}

Character character(char32_t code) {
  if (code < characters.size()) return characters[code];
  return {Script::kSymbol, false, code, code, code};
}

Text recased(TextView word, Casing casing) {
  Text result(word);
  if (casing == Casing::kMixed) return result;
  for (size_t at = 0; at < result.size(); ++at) {
    const bool capital = casing == Casing::kUpper || (casing == Casing::kTitle && at == 0);
    result[at] = capital ? character(result[at]).upper : character(result[at]).lower;
  }
  return result;
}

}  // namespace paramatch::learning
