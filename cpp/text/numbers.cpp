// Numbers and ordinals.
#include <algorithm>

#include "text/values.h"

namespace paramatch {
namespace {

constexpr int kLongestTag = 12, kMostGroupedChars = 60;

bool is_fraction(char32_t c) { return (c >= U'¼' && c <= U'¾') || (c >= U'⅐' && c <= U'⅞'); }

// One of the stop, the comma, a space for what only ever groups, and ! for what never does.
char separator(char32_t code) {
  if (code == U'.' || code == U'．') return '.';
  if (code == U',') return ',';
  if (code == U'\u066B') return '!';
  return among(code, U" \u00A0\u202F\u2009'\u2019\u066C") ? ' ' : 0;
}

// The last place before `at` that is not in a tag.
int visible_before(const Scanner& in, int at) {
  for (int start = at - 1; in.code(at - 1) == U'>' && start >= std::max(0, at - kLongestTag);) {
    if (skip_tag(in.slice(0, at), start) == at) at = start;
    --start;
  }
  return at - 1;
}

// Whether the digits have no separator, or stand in groups of thousands, or
// in India's groups of two and a last one of three.
bool is_grouped(std::string_view digits) {
  const std::size_t first = digits.find_first_not_of("0123456789");
  if (first == digits.npos) return true;
  if (first == 0 || first > 3 || digits[0] == '0' || digits[first] == '!') return false;
  const auto in_groups_of = [&](std::size_t size) {
    std::size_t next = digits.size() - 4;
    for (std::size_t at = digits.size(); at-- > first;) {
      if (at == next ? digits[at] != digits[first] : !ascii_digit(digits[at])) return false;
      if (at == next && at > first) next -= size + 1;
    }
    return next == first && first <= size;
  };
  return in_groups_of(3) || (digits[first] == ',' && in_groups_of(2));
}

std::string integer_reading(std::string_view digits) {
  std::string reading;
  for (const char c : digits) {
    if (ascii_digit(c) && (c != '0' || !reading.empty())) reading.push_back(c);
  }
  return reading.empty() ? "0" : reading;
}

// `written` has ASCII digits and the separators of separator().
void interpret(const std::string& written, char32_t decimal, Value& value) {
  const std::size_t last = written.find_last_not_of("0123456789");
  const std::string_view whole = std::string_view(written).substr(0, last);
  if (is_grouped(written)) value.reading = integer_reading(written);
  if (last == written.npos) return;
  if (written[last] != ' ' && whole.find(written[last]) == whole.npos && is_grouped(whole)) {
    value.other_reading = integer_reading(whole) + '.' + written.substr(last + 1);
    if (value.reading.empty() || char32_t(written[last]) == decimal) {
      value.reading.swap(value.other_reading);
    }
  }
  if (value.reading.empty()) value.reading = written;  // 4.2.1
}

}  // namespace

bool is_sign(const Scanner& in, int at) {
  if (!may_be_sign(in.code(at))) return false;
  if (!in.digit(at + 1) && !(in.code(at + 1) == U'.' && in.digit(at + 2))) return false;
  int before = visible_before(in, at);
  while (in.code(before) == 0x200E || in.code(before) == 0x200F || in.code(before) == 0x61C) {
    --before;
  }
  const char32_t code = in.code(before);
  const Symbol symbol = character(code).symbol;
  if (in.space(before) || in.opens(before) || among(code, U";,:/*^，：；、،؛¿") ||
      (symbol == Symbol::kOperator && !may_be_sign(code)))
    return true;
  // These may also close the first number of a range: 5€-6€, 3月-5月.
  const bool either = symbol == Symbol::kCurrency || in.script(before) >= Script::kUnspaced;
  return either && !in.goes_on(before - 1);
}

std::optional<Value> ValueReader::number(const Scanner& in, int at) const {
  const int first = at + is_sign(in, at);
  const bool bare_point =
      in.code(first) == U'.' && in.digit(first + 1) &&
      (first > at || in.space(at - 1) || in.opens(at - 1) || in.code(at - 1) == U'=');
  if (!in.digit(first) && !bare_point && !is_fraction(in.code(first))) return std::nullopt;

  int end = in.skip_digits(first);
  for (bool grouping = end - first <= 3 && in.code(first) != U'0'; in.digit(end + 1);) {
    const int next = in.skip_digits(end + 1);
    const char mark = separator(in.code(end));
    const bool group = mark == ' ' && grouping && next - end == 4;
    if (!group && (mark == 0 || mark == ' ')) break;
    grouping = group && next - first < kMostGroupedChars;
    end = next;
  }
  std::string written;
  for (int k = first; k < end; ++k) {
    written.push_back(in.digit(k) ? char(character(in.code(k)).folded) : separator(in.code(k)));
  }

  Value value{Kind::kNumber, at, end};
  interpret(written, conventions_.decimal, value);
  if (is_fraction(in.code(end))) {
    value.reading = written + encode(in.slice(end, end + 1));
    value.other_reading.clear();
    ++value.end;
  } else if (first == at && written.size() < 5 && end == in.skip_digits(first)) {
    if (const auto ending = ordinal_endings_.longest_word(in, end)) {
      value.kind = Kind::kOrdinal;
      value.end = ending.end;
    } else if (conventions_.percent_first && in.code(at - 1) == U'%') {
      value.other_reading = '%' + written;  // it may be a placeholder
    }
  }
  if (first > at) {
    const char32_t code = in.code(at);
    const std::string sign = code == U'±' ? encode(U"±") : among(code, U"+＋") ? "+" : "-";
    value.reading.insert(0, sign);
    if (!value.other_reading.empty()) value.other_reading.insert(0, sign);
  }
  return value;
}

}  // namespace paramatch
