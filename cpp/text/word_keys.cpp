#include "text/word_keys.h"

namespace paramatch {
namespace {

constexpr int kStemLetters = 7;
constexpr Hash kMultiplier = 0x100000001B3;

// Whether normalising may change it. No character below U+00AD counts.
bool is_variant(char32_t code, const Conventions& conventions) {
  const auto in = [&](char32_t first, char32_t last) { return code >= first && code <= last; };
  return code == 0xAD ||
         (code >= 0x132 &&
          (in(0x132, 0x133) || in(0x300, 0x36F) || in(0x591, 0x5C7) || in(0x64B, 0x65F) ||
           code == 0x640 || code == 0x670 || in(0x1100, 0x11FF) || in(0x200C, 0x206F) ||
           in(0x3099, 0x309A) || in(0xF900, 0xFFEF) || among(code, conventions.variant_letters)));
}

}  // namespace

Casing casing_of(TextView spelling) {
  int letters = 0, capitals = 0;
  bool initial = false;
  for (const char32_t code : spelling) {
    const Character c = character(code);
    if (c.script == Script::kSymbol || c.script == Script::kMark) continue;
    capitals += c.lower != code;
    if (letters++ == 0) initial = capitals > 0;
  }
  if (capitals == 0) return Casing::kLower;
  return capitals == 1 && initial ? Casing::kTitle
         : capitals == letters    ? Casing::kUpper
                                  : Casing::kMixed;
}

WordKeys keys_of(TextView spelling, bool is_word, const Conventions& conventions) {
  Hash key = 0, stem = 0;
  int letters = 0;
  bool variant = false;
  for (const char32_t code : spelling) {
    if (is_word && is_mnemonic(code)) continue;
    variant |= (is_word && is_variant(code, conventions)) || code == U'…';
    const bool is_dotless = code == U'I' && conventions.has_dotless_i();
    key = key * kMultiplier + (is_dotless ? U'ı' : character(code).folded) + 1;
    key ^= key >> 32;
    if (++letters <= kStemLetters) stem = key;
  }
  return {scramble(key), scramble(stem), casing_of(spelling), variant};
}

}  // namespace paramatch
