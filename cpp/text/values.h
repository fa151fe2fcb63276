// The one reader of values: what a translation carries over and does not translate.
#pragma once

#include <array>
#include <optional>

#include "text/conventions.h"
#include "text/trie.h"

namespace paramatch {

enum class Kind : std::uint8_t {
  kWord,
  kPunctuation,
  kNumber,  // the values start here
  kOrdinal,
  kDate,
  kTime,
  kPlaceholder,
  kCode
};

struct Value {
  // Year, month and day are y, m and d, or M for a month's name; then H, i (minutes), s and p (pm).
  struct Field {
    char role = 0;
    int start = 0, end = 0;
  };

  Kind kind = Kind::kNumber;
  int start = 0, end = 0;
  // The same in every language: -12500.5, 4.2.1, 2021-04-03, 2021-04, --04-03, 14:30, %s.
  std::string reading{};
  // What it would be by another language's conventions, if that differs: 1.234, 03/04/21.
  std::string other_reading{};
  std::array<Field, 4> fields{};  // of a date or time, in the order written
  // The unit or currency beside a number, as a place in Conventions::units, and its span.
  int unit = -1, unit_start = 0, unit_end = 0;

  void add_field(char role, int from, int to) {
    auto free = fields.begin();
    while (free->role) ++free;
    *free = {role, from, to};
  }
};

class ValueReader {
 public:
  explicit ValueReader(Conventions conventions);

  const Conventions& conventions() const { return conventions_; }

  // The value of any kind that starts at `at`.
  std::optional<Value> read(const Scanner& in, int at) const;
  // Only a number, ordinal, date or time.
  std::optional<Value> read_numeric(const Scanner& in, int at) const;
  // Whether a date could start with this word.
  bool may_start_date(TextView word) const;

  // The unit at `at`, if it stands after a number that ends at `number_end` or before another.
  Trie::Found unit_after(const Scanner& in, int number_end, int at) const;
  Trie::Found unit_before(const Scanner& in, int at) const;

 private:
  class DateMatcher;

  std::optional<Value> number(const Scanner& in, int at) const;
  std::optional<Value> date_in_digits(const Scanner& in, int at) const;
  std::optional<Value> date_by_pattern(const Scanner& in, int at) const;
  std::optional<Value> time(const Scanner& in, int at) const;
  std::optional<Value> placeholder(const Scanner& in, int at) const;
  std::optional<Value> code(const Scanner& in, int at) const;

  Conventions conventions_;
  Trie months_{true}, date_patterns_{true}, ordinal_endings_{true};
  Trie units_{false}, leading_units_{false}, day_periods_{false};
};

inline bool may_be_sign(char32_t code) {
  return code == U'-' || code == U'+' || (code > 0x7F && among(code, U"\u2212\u2013\u2011±－＋"));
}

// Whether the character at `at` is the sign of a number, and no hyphen or dash.
bool is_sign(const Scanner& in, int at);

}  // namespace paramatch
