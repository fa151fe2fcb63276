#include "dates.h"

#include <algorithm>
#include <array>

#include "parallel.h"

namespace paramatch::learning {
namespace {

using Fields = std::array<int, 3>;  // in the order written; -1 for one that is left out

// Each method tries to read one form of date from `at_` on.
class DateReader {
 public:
  DateReader(TextView text, const std::vector<Token>& tokens, const Table<Calendar::Month>& months)
      : text_(text), tokens_(tokens), months_(months) {}

  // The end of the date that starts at `first`, or `first`.
  int read(int first) {
    for (const auto form : {&DateReader::day_first, &DateReader::month_first, &DateReader::dotted,
                            &DateReader::numeric, &DateReader::east_asian}) {
      at_ = first_ = first;
      fields = {-1, -1, -1};
      if ((this->*form)()) return at_;
    }
    return first;
  }

  Fields fields{};

 private:
  TextView next() const {
    if (at_ >= length(tokens_)) return {};
    // A date with a tag inside is left in pieces.
    const bool tagged = at_ > first_ && tokens_[at_].start - tokens_[at_ - 1].end > 1;
    return tagged ? TextView() : tokens_[at_].in(text_);
  }
  bool attached() const { return !next().empty() && tokens_[at_].gap == Gap::kNone; }
  bool take(std::initializer_list<TextView> words) {
    const bool found = std::find(words.begin(), words.end(), next()) != words.end();
    at_ += found;
    return found;
  }
  static int value_of(TextView digits) {
    int value = 0;
    for (const char32_t code : digits) {
      if (character(code).script != Script::kDigit || value > 999) return -1;
      value = 10 * value + static_cast<int>(character(code).folded - U'0');
    }
    return digits.empty() ? -1 : value;
  }
  bool number(int& field, int least, int most) {
    const int value = value_of(next());
    if (value < least || value > most) return false;
    field = value;
    ++at_;
    return true;
  }
  bool year(int& field) { return number(field, 1000, 2999); }
  bool day(int& field) {
    if (!number(field, 1, 31)) return false;
    if (attached()) take({U"st", U"nd", U"rd", U"th", U"er", U"º", U"o"});
    return true;
  }
  bool month(int& field) {
    if (next().empty()) return false;
    const Calendar::Month month = months_.get(tokens_[at_].key);
    if (!month.number || (month.capital && tokens_[at_].casing == Casing::kLower)) return false;
    field = month.number;
    abbreviated_ = month.abbreviated;
    ++at_;
    return true;
  }
  bool closing_year() {
    const int before = at_;
    if (abbreviated_) take({U"."});
    take({U",", U"de", U"of"});
    if (year(fields[2])) return true;
    at_ = before;
    return false;
  }

  bool day_first() {
    if (!day(fields[0])) return false;
    take({U".", U"de", U"of"});
    return month(fields[1]) && (closing_year() || !abbreviated_);
  }
  bool month_first() {
    if (!month(fields[0])) return false;
    const bool has_day = day(fields[1]);
    return closing_year() || (has_day && !abbreviated_);
  }
  bool plausible() const {
    const auto [a, b, c] = fields;
    if (a >= 1000) return b >= 1 && b <= 12 && c >= 1 && c <= 31;
    return std::min(a, b) >= 1 && std::min(a, b) <= 12 && std::max(a, b) <= 31 &&
           ((c >= 1000 && c < 3000) || (c >= 0 && c < 100));
  }
  bool dotted() {
    TextView rest = next();
    if (std::count(rest.begin(), rest.end(), U'.') != 2) return false;
    for (int& field : fields) {
      field = value_of(rest.substr(0, rest.find(U'.')));
      rest.remove_prefix(rest.find(U'.') + 1);
    }
    ++at_;
    return plausible() && std::max(fields[0], fields[2]) >= 1000;  // 1.2.10 is a version
  }
  bool numeric() {
    if (!number(fields[0], 1, 2999)) return false;
    const TextView mark = next();
    if (mark != U"/" && mark != U"-") return false;
    for (int k = 1; k < 3; ++k) {
      if (!attached() || !take({mark}) || !attached() || !number(fields[k], 0, 2999)) return false;
    }
    return plausible() && (mark == U"/" || std::max(fields[0], fields[2]) >= 1000);
  }
  bool east_asian() {
    if (year(fields[0]) && !take({U"年", U"년"})) return false;
    if (!number(fields[1], 1, 12) || !take({U"月", U"월"})) return false;
    const int before = at_;
    if (number(fields[2], 1, 31) && take({U"日", U"일"})) return true;
    at_ = before;
    fields[2] = -1;
    return fields[0] > 0;
  }

  TextView text_;
  const std::vector<Token>& tokens_;
  const Table<Calendar::Month>& months_;
  int first_ = 0, at_ = 0;
  bool abbreviated_ = false;
};

}  // namespace

void Calendar::add(TextView name, int month, bool abbreviated) {
  const std::vector<Token> tokens = split(name);
  if (tokens.size() != 1 || tokens[0].kind != Kind::kWord) return;
  Month& entry = months_[tokens[0].key];
  if (entry.number && !entry.abbreviated) return;
  entry = {static_cast<uint8_t>(month), tokens[0].casing != Casing::kLower, abbreviated};
}

void Calendar::join_dates(TextView text, std::vector<Token>& tokens) const {
  DateReader reader(text, tokens, months_);
  int kept = 0;
  for (int at = 0; at < length(tokens);) {
    Token token = tokens[at];
    const bool may_start = token.kind == Kind::kNumber || months_.get(token.key).number;
    const int end = may_start ? reader.read(at) : at;
    if (end > at) {
      token.kind = Kind::kDate;
      token.end = tokens[end - 1].end;
      token.stem = 0;
      // A sum, since each language has its own order.
      for (const int field : reader.fields) token.stem += field < 0 ? 0 : scramble(field % 100 + 1);
      for (int k = at + 1; k < end; ++k) token.key = combine(token.key, tokens[k].key);
    }
    at = std::max(end, at + 1);
    tokens[kept++] = token;
  }
  tokens.resize(kept);
}

}  // namespace paramatch::learning
