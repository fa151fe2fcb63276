#include "text/values.h"

namespace paramatch {

ValueReader::ValueReader(Conventions conventions) : conventions_(std::move(conventions)) {
  int entry = 0;
  for (const MonthName& month : conventions_.months) months_.add(month.name, entry++);
  entry = 0;
  for (const UnitSymbol& unit : conventions_.units) {
    if (unit.precedes) leading_units_.add(unit.symbol, entry);
    units_.add(unit.symbol, entry++);
  }
  for (const Text& pattern : conventions_.date_patterns) date_patterns_.add(pattern, 0);
  for (const Text& ending : conventions_.ordinal_endings) ordinal_endings_.add(ending, 0);
  for (const Text& name : conventions_.before_noon) day_periods_.add(name, 0);
  for (const Text& name : conventions_.after_noon) day_periods_.add(name, 12);
}

std::optional<Value> ValueReader::read_numeric(const Scanner& in, int at) const {
  if (in.digit(at)) {
    if (auto value = date_in_digits(in, at)) return value;
    if (auto value = date_by_pattern(in, at)) return value;
    if (auto value = time(in, at)) return value;
  } else if (in.script(at) != Script::kSymbol) {
    return date_by_pattern(in, at);
  }
  return number(in, at);
}

std::optional<Value> ValueReader::read(const Scanner& in, int at) const {
  if (auto value = placeholder(in, at)) return value;
  auto numeric = read_numeric(in, at);
  // 3DES is a code, and 3GB an amount.
  if (numeric && (numeric->kind != Kind::kNumber || unit_after(in, numeric->end, numeric->end))) {
    return numeric;
  }
  auto value = code(in, at);
  return value ? value : numeric;
}

Trie::Found ValueReader::unit_after(const Scanner& in, int number_end, int at) const {
  const Trie::Found found = units_.longest_word(in, at);
  // Article 5g, 1990s
  const bool ending = at == number_end && found.end == at + 1 && in.code(at) >= U'a' &&
                      in.code(at) <= U'z' && in.code(at) != U'h';
  // 5 l'article, 2 t-shirts
  const bool word = in.letter(found.end - 1) && in.letter(found.end + 1) &&
                    (is_apostrophe(in.code(found.end)) || in.code(found.end) == U'-');
  return ending || word ? Trie::Found{at, -1} : found;
}

Trie::Found ValueReader::unit_before(const Scanner& in, int at) const {
  return leading_units_.longest(in, at, [&](int end) {
    for (int last = -1; last != end;) {
      last = end;
      end = in.skip_spaces(skip_tag(in.slice(0, in.size()), end));
    }
    return in.digit(end) || is_sign(in, end);
  });
}

}  // namespace paramatch
