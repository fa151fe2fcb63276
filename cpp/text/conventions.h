// How one language writes its values. bridge/paramatch/text/locales.py fills this in from CLDR.
#pragma once

#include <vector>

#include "text/characters.h"

namespace paramatch {

// In a date's pattern these stand for its fields, and a space for a few spaces or none.
namespace field {
inline constexpr char32_t kDay = 1, kMonthName = 2, kMonthNumber = 3, kYear = 4;
}

struct MonthName {
  Text name;
  int number;
  bool abbreviated;
};

struct UnitSymbol {
  Text symbol;
  std::string name;  // the same in every language: kilogram, EUR
  bool precedes;     // may also stand before its number
};

struct Conventions {
  std::string language;  // with no region, for its rules of capitals
  Text variant_letters;  // that the splitter replaces or drops in this language

  char32_t decimal = U'.';
  bool percent_first = false;
  std::vector<Text> ordinal_endings;
  std::vector<UnitSymbol> units;

  std::vector<MonthName> months;  // of two that are spelled alike, the first counts
  std::vector<Text> date_patterns;
  std::string date_order = "dmy";  // in digits
  char32_t date_separator = U'/';
  std::vector<Text> before_noon, after_noon;

  bool has_dotless_i() const { return language == "tr" || language == "az" || language == "crh"; }
};

}  // namespace paramatch
