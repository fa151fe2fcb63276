// Dates and times.
#include "text/values.h"

namespace paramatch {
namespace {

constexpr int kCenturyTurn = 50;  // 49 is 2049, and 50 is 1950

std::string two_digits(int number) { return {char('0' + number / 10), char('0' + number % 10)}; }

// Whether the digits that end at `end` are the start of a longer number or of a code.
bool runs_on(const Scanner& in, int end) {
  return in.goes_on(end) || (among(in.code(end), U".,:") && in.digit(end + 1));
}

}  // namespace

// A field that is left out is 0.
struct Date {
  int year = 0, month = 0, day = 0;

  bool exists() const {
    constexpr int kDays[] = {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return month >= 1 && month <= 12 && day <= kDays[month - 1] &&
           (year == 0 || (year >= 1000 && year < 3000));
  }
  std::string reading() const {
    return (year ? std::to_string(year) : "-") + '-' + two_digits(month) +
           (day ? '-' + two_digits(day) : "");
  }
};

// Follows all the language's patterns at once, and keeps the longest date.
class ValueReader::DateMatcher {
 public:
  DateMatcher(const ValueReader& reader, const Scanner& in) : reader_(reader), in_(in) {}

  std::optional<Value> match(int start) {
    follow(0, start, {});
    if (best_end_ == 0) return std::nullopt;
    Value value{Kind::kDate, start, best_end_, best_.date.reading()};
    value.fields = best_.fields;
    return value;
  }

 private:
  struct Draft {
    Date date;
    bool doubtful = false;  // the month may be a plain word: may, mar, sept
    std::array<Value::Field, 4> fields{};
    std::size_t count = 0;

    Draft with(int Date::* field, int number, Value::Field place) const {
      Draft next = *this;
      next.date.*field = number;
      if (count < fields.size()) next.fields[next.count++] = place;
      return next;
    }
  };

  void follow(int node, int at, const Draft& draft) {
    const Trie& patterns = reader_.date_patterns_;
    if (patterns[node].entry >= 0 && at > best_end_ && is_whole(draft, at)) {
      best_ = draft, best_end_ = at;
    }
    if (at >= in_.size()) return;
    const char32_t here = patterns.label(in_.code(at));
    const int end = ascii_digit(here) ? in_.skip_digits(at) : at;
    const int number = end - at <= 4 ? in_.integer(at, end) : 0;
    for (const auto& [label, next] : patterns[node].edges) {
      if (label == U' ') {
        follow(next, in_.skip_spaces(at), draft);
      } else if (label == field::kMonthName) {
        if (end == at) follow_month(next, at, draft);
      } else if (label > field::kYear) {
        if (label == here) follow(next, at + 1, draft);
      } else if (number == 0 || (end - at > 2) != (label == field::kYear)) {
        continue;
      } else if (label == field::kDay) {
        const int ending = reader_.ordinal_endings_.longest_word(in_, end).end;
        follow(next, ending, draft.with(&Date::day, number, {'d', at, ending}));
      } else if (label == field::kYear) {
        follow(next, end, draft.with(&Date::year, number, {'y', at, end}));
      } else {
        follow(next, end, draft.with(&Date::month, number, {'m', at, end}));
      }
    }
  }

  void follow_month(int node, int at, const Draft& draft) {
    // What follows the name is for the pattern to judge, since Basque adds an ending.
    const auto found = reader_.months_.longest(in_, at, [](int) { return true; });
    if (!found) return;
    const MonthName& month = reader_.conventions_.months[found.entry];
    const auto is_lower = [](char32_t code) { return character(code).lower == code; };
    Draft next = draft.with(&Date::month, month.number, {'M', at, found.end});
    next.doubtful = month.abbreviated || (is_lower(in_.code(at)) && !is_lower(month.name[0]));
    follow(node, found.end, next);
    if (month.abbreviated && in_.code(found.end) == U'.') follow(node, found.end + 1, next);
  }

  bool is_whole(const Draft& draft, int end) const {
    const Date& date = draft.date;
    if (draft.doubtful && (date.day ? date.year == 0 : date.year < 1900 || date.year > 2099)) {
      return false;
    }
    const bool cut =
        in_.digit(end - 1) ? runs_on(in_, end) : in_.goes_on(end - 1) && in_.goes_on(end);
    return date.exists() && !cut;
  }

  const ValueReader& reader_;
  const Scanner& in_;
  Draft best_;
  int best_end_ = 0;
};

std::optional<Value> ValueReader::date_by_pattern(const Scanner& in, int at) const {
  if (in.goes_on(at - 1)) return std::nullopt;
  return DateMatcher(*this, in).match(at);
}

bool ValueReader::may_start_date(TextView word) const {
  const auto starts = [&](const Trie& trie) {
    int node = 0;
    for (const char32_t code : word) {
      if ((node = trie.child(node, code)) == 0) return false;
      if (trie[node].entry >= 0) return true;
    }
    return true;
  };
  return starts(months_) || starts(date_patterns_);
}

std::optional<Value> ValueReader::date_in_digits(const Scanner& in, int at) const {
  const char32_t mark = in.code(in.skip_digits(at));
  if (!among(mark, U"/-.\u2011") || in.goes_on(at - 1)) return std::nullopt;
  std::array<Value::Field, 3> fields;
  int end = at - 1;
  for (Value::Field& field : fields) {
    if (end >= at && in.code(end) != mark) return std::nullopt;
    const int start = end + 1 + (end >= at && in.code(end + 1) == 0x200F);
    end = in.skip_digits(start);
    if (end == start || end - start > 4) return std::nullopt;
    field = {0, start, end};
  }
  const bool has_time = in.code(end) == U'T' && in.digit(end + 1);
  if ((in.code(at - 1) == mark && in.goes_on(at - 2)) || (runs_on(in, end) && !has_time) ||
      (in.code(end) == mark && in.goes_on(end + 1))) {
    return std::nullopt;
  }

  const auto size = [&](int k) { return fields[k].end - fields[k].start; };
  const bool short_year = size(0) < 4 && size(2) < 4;
  // 1.2.10 is a version, and so is 10.10.12 where dates are not written like that.
  if (mark == U'.' && short_year && (end - at < 8 || conventions_.date_separator != U'.')) {
    return std::nullopt;
  }
  Value value{Kind::kDate, at, end};
  const auto try_order = [&](std::string_view order) {
    Date date;
    for (int k = 0; k < 3; ++k) {
      const int number = in.integer(fields[k].start, fields[k].end);
      if (order[k] == 'y' ? size(k) % 2 == 1 : size(k) > 2 || number == 0) return;
      if (order[k] == 'y' && size(k) == 4 && number == 0) return;
      const int century = size(k) == 4 ? 0 : number < kCenturyTurn ? 2000 : 1900;
      if (order[k] == 'y') date.year = century + number;
      if (order[k] != 'y') (order[k] == 'm' ? date.month : date.day) = number;
    }
    if (!date.exists()) return;
    if (value.reading.empty()) {
      value.reading = date.reading();
      for (int k = 0; k < 3; ++k) value.add_field(order[k], fields[k].start, fields[k].end);
    } else if (value.other_reading.empty() && date.reading() != value.reading) {
      value.other_reading = date.reading();
    }
  };
  if (size(0) == 4) {
    try_order("ymd");
  } else if (mark == U'.') {
    try_order(conventions_.date_order == "ymd" && short_year ? "ymd" : "dmy");
    if (short_year) value.other_reading = encode(in.slice(at, end));
  } else {
    try_order(conventions_.date_order), try_order("dmy"), try_order("mdy");
  }
  if (value.reading.empty()) return std::nullopt;
  return value;
}

std::optional<Value> ValueReader::time(const Scanner& in, int at) const {
  int end = in.skip_digits(at);
  if (end - at > 2 || in.goes_on(at - 1) || (in.code(at - 1) == U':' && in.digit(at - 2))) {
    return std::nullopt;
  }
  int hour = in.integer(at, end);
  Value value{Kind::kTime, at};
  value.add_field('H', at, end);
  const auto take = [&](char role, int start) {
    if (in.skip_digits(start) != start + 2 || in.integer(start, start + 2) > 59) return false;
    value.add_field(role, start, end = start + 2);
    value.reading += ':' + two_digits(in.integer(start, end));
    return true;
  };
  bool on_its_own = false;  // 14.30 and 3 are times only with am or pm
  if (in.code(end) == U':') {
    on_its_own = take('i', end + 1);
    if (on_its_own && in.code(end) == U':') take('s', end + 1);
  } else if (const int letter = in.skip_spaces(end); in.code(letter) == U'h') {
    on_its_own = take('i', in.skip_spaces(letter + 1));
  } else if (in.code(end) == U'.') {
    take('i', end + 1);
  }
  if (value.reading.empty()) value.reading = ":00";

  const int period_start = in.skip_spaces(end);
  const auto period = day_periods_.longest_word(in, period_start);
  if (period && hour >= 1 && hour <= 12 && (on_its_own || among(in.code(period_start), U"aApP"))) {
    hour = hour % 12 + period.entry;
    end = period.end - (period.end == in.size() && in.code(period.end - 1) == U'.');
    value.add_field('p', period_start, end);
  } else if (!on_its_own || hour > 24 || runs_on(in, end)) {
    return std::nullopt;
  } else if (value.reading.size() == 3) {
    value.other_reading = std::to_string(hour) + '.' + value.reading.substr(1);
  }
  value.reading.insert(0, two_digits(hour));
  value.end = end;
  return value;
}

}  // namespace paramatch
