// Tokenizers for English and French that need no Python. They know Latin-1 and common marks, and
// cut words nearly as UAX 29 does.
#pragma once

#include "text/tokenizer.h"

namespace paramatch {
namespace latin {

inline bool is_capital(char32_t c) {
  return ascii_upper(c) || (c >= 0xC0 && c <= 0xDE && c != 0xD7);
}
inline bool is_small(char32_t c) { return c >= U'a' && is_capital(c - 32); }

inline std::string_view category(char32_t c) {
  if (is_capital(c) || is_small(c) || among(c, U"ßÿŒœªº")) return "Ll";
  if (ascii_digit(c)) return "Nd";
  if (c <= U' ' || among(c, U"\u00A0\u2009\u202F")) return "Zs";
  return among(c, U"$£¥€") ? "Sc" : "Po";
}

inline void describe_characters() {
  std::string categories;
  for (char32_t c = 0; c <= U'€'; ++c) categories += category(c);
  set_characters(categories, [](char32_t c) {
    return Mappings{char32_t(is_capital(c) ? c + 32 : c), char32_t(is_small(c) ? c - 32 : c),
                    ascii_digit(c) ? int(c - U'0') : -1};
  });
}

inline std::vector<Piece> pieces_of(const std::string& run) {
  Text text;
  decode(run, text);
  const Scanner in(text);
  const auto joins = [&](int at) {
    const char32_t c = in.code(at);
    return in.goes_on(at) || (among(c, U"&~") && in.letter(at + 1)) ||
           (among(c, U".'\u2019") && in.letter(at - 1) && in.letter(at + 1)) ||
           (among(c, U".,'\u2019") && in.digit(at - 1) && in.digit(at + 1));
  };
  std::vector<Piece> pieces;
  for (int at = 0, end; at < in.size(); at = end) {
    end = skip_tag(text, at);
    char own_shape = end > at ? shape::kTag : in.digit(at) ? shape::kNumber : shape::kWord;
    for (; own_shape != shape::kTag && joins(end); ++end) {
      if (in.letter(end)) own_shape = shape::kWord;
    }
    if (end == at) ++end, own_shape = among(in.code(at), U".!") ? char(in.code(at)) : 'p';
    if (in.space(at)) continue;
    Text cased(in.slice(at, end));
    if (own_shape == shape::kWord)
      std::erase_if(cased, [](char32_t c) { return among(c, U"_&~"); });
    Text folded = cased;
    for (char32_t& c : folded) c = character(c).lower;
    const Initial initial = is_capital(cased[0]) ? Initial::kCapital
                            : is_small(cased[0]) ? Initial::kLower
                                                 : Initial::kUncased;
    pieces.push_back(
        {{narrow(at), narrow(end)}, own_shape, initial, encode(folded), encode(cased)});
  }
  return pieces;
}

inline std::shared_ptr<Tokenizer> tokenizer(Conventions conventions, TextView months,
                                            TokenizerOptions options) {
  static const bool described = (describe_characters(), true);
  (void)described;
  for (int number = 1; number <= 12; ++number) {
    conventions.months.push_back({Text(months.substr(0, months.find(U' '))), number, false});
    months.remove_prefix(months.find(U' ') + 1);
  }
  conventions.date_patterns = {U"\1 \2 \4", U"\2 \1, \4", U"\1 \2", U"\2 \4"};
  conventions.units = {
      {U"kg", "kilogram", false}, {U"mg", "milligram", false}, {U"lb", "pound", false},
      {U"°C", "celsius", false},  {U"%", "percent", false},    {U"EUR", "EUR", true},
      {U"€", "EUR", true},        {U"USD", "USD", true},       {U"$", "USD", true}};
  const auto splitter = [](const std::vector<std::string>& runs) {
    std::vector<std::vector<Piece>> answers;
    for (const std::string& run : runs) answers.push_back(pieces_of(run));
    return answers;
  };
  return std::make_shared<Tokenizer>(splitter, std::move(options), std::move(conventions));
}

}  // namespace latin

inline std::shared_ptr<Tokenizer> english_tokenizer(TokenizerOptions options = {}) {
  Conventions conventions;
  conventions.language = "en";
  conventions.date_order = "mdy";
  conventions.ordinal_endings = {U"st", U"nd", U"rd", U"th"};
  conventions.before_noon = {U"am"}, conventions.after_noon = {U"pm"};
  return latin::tokenizer(
      conventions,
      U"January February March April May June July August September October November December",
      std::move(options));
}

inline std::shared_ptr<Tokenizer> french_tokenizer(TokenizerOptions options = {}) {
  Conventions conventions;
  conventions.language = "fr";
  conventions.decimal = U',';
  conventions.ordinal_endings = {U"e", U"er", U"re"};
  return latin::tokenizer(
      conventions,
      U"janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
      std::move(options));
}

}  // namespace paramatch
