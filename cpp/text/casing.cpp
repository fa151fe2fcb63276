// Changing a word's capitals as its language does.
#include "text/tokenizer.h"

namespace paramatch {
namespace {

// Greek in capitals has no accents.
char32_t without_accent(char32_t capital) {
  const std::size_t at = TextView(U"ΆΈΉΊΌΎΏ").find(capital);
  return at == TextView::npos ? capital : U"ΑΕΗΙΟΥΩ"[at];
}

}  // namespace

Text Tokenizer::recased(TextView word, Casing casing) const {
  if (casing == Casing::kMixed) return Text(word);
  share_characters();
  const Scanner in(word);
  const int first = word.size() > 1 && among(word[0], U"_&~");
  const bool digraph = reader_.conventions().language == "nl" && among(in.code(first), U"iI") &&
                       among(in.code(first + 1), U"jJ");
  Text result;
  for (int at = 0; at < in.size(); ++at) {
    const char32_t code = word[at];
    const Character c = character(code);
    if (casing == Casing::kUpper && code == U'ß') {
      result += U"SS";
    } else if (casing == Casing::kUpper || (casing == Casing::kTitle && at <= first + digraph)) {
      const bool georgian = code >= 0x10D0 && code <= 0x10FF;  // which has no initial capitals
      result += code == U'i' && dotless_i_ ? U'İ'
                : casing == Casing::kUpper ? without_accent(c.upper)
                : georgian                 ? code
                                           : c.upper;
    } else if (code == U'Σ' && in.letter(at - 1) && !in.letter(at + 1)) {
      result += U'ς';
    } else {
      result += code == U'I' && dotless_i_ ? U'ı' : c.lower;
    }
  }
  return result;
}

}  // namespace paramatch
