// Placeholders and codes. Each `*_end` gives the end of such a thing at `at`, or else `at`.
#include <algorithm>

#include "text/values.h"

namespace paramatch {
namespace {

constexpr int kLongestPlaceholder = 40, kLongestCode = 200;

// printf's %-5.2lf and %1$s, Apple's %@, Python's %(name)s, Qt's %1, and %NAME.
int format_end(const Scanner& in, int at) {
  int end = at + 1;
  if (ascii_upper(in.code(end)) && ascii_upper(in.code(end + 1))) return in.skip(end, ascii_name);
  const int digits = in.skip(end, ascii_digit);
  if (digits > end && in.code(digits) == U'$') end = digits + 1;
  if (in.code(end) == U'(') {
    end = in.skip(end + 1, ascii_name);
    if (in.code(end++) != U')') return at;
  }
  if (in.has(end, U"#@")) {
    const int name = in.skip(end + 2, ascii_name);
    if (in.code(name) == U'@') return name + 1;
  }
  // POSIX's flag for grouped digits. Before other letters it is an apostrophe.
  if (in.code(end) == U'\'' && among(in.code(end + 1), U"0123456789.diuflz")) ++end;
  end = in.skip(end, [](char32_t c) { return ascii_digit(c) || among(c, U"-+#.*"); });
  // These sizes are also letters of their own, in the format of a date.
  const int size = in.has(end, U"I64") || in.has(end, U"I32") ? 3 : among(in.code(end), U"wjt");
  if (size && among(in.code(end + size), U"diouxX") && !in.letter(end + size + 1)) end += size;
  while (end < at + kLongestPlaceholder && among(in.code(end), U"hlqz") &&
         (ascii_letter(in.code(end + 1)) || among(in.code(end + 1), U"+#"))) {
    end += 1 + among(in.code(end + 1), U"+#");
  }
  if (ascii_letter(in.code(end)) || in.code(end) == U'@') return end + 1;
  return digits > at + 1 ? digits : at;
}

// {0}, {name:>5}, {{name}}, ${name}, %{name}, $(name) and $name.
int variable_end(const Scanner& in, int at) {
  const int open = at + (in.code(at) != U'{');
  const bool braces = in.code(open) == U'{';
  if (braces || (in.code(at) == U'$' && in.code(open) == U'(')) {
    const bool twice = in.has(open, U"{{");
    int end = open + 1 + twice;
    for (bool format = false; end < open + kLongestPlaceholder; ++end) {
      const char32_t c = in.code(end);
      format |= among(c, U":,!");
      const bool allowed = ascii_name(c) || among(c, U".$") || (twice && c == U' ') ||
                           (format && among(c, U":,!<>^#%+-"));
      if (!allowed) break;
    }
    const TextView close = twice ? U"}}" : braces ? U"}" : U")";
    if (end < in.size() && in.has(end, close)) return end + 1 + twice;
  }
  return in.code(at) == U'$' && ascii_letter(in.code(at + 1)) ? in.skip(at + 1, ascii_name) : at;
}

// A terminal's control sequence, such as the one for bold: ESC [ 1 m.
int control_sequence_end(const Scanner& in, int at) {
  if (!in.has(at, U"\x1B[")) return at;
  const int end = in.skip(at + 2, [](char32_t c) { return ascii_digit(c) || among(c, U";?"); });
  return ascii_letter(in.code(end)) ? end + 1 : at;
}

int address_end(const Scanner& in, int at) {
  int end = in.skip(at, [](char32_t c) { return c > U' ' && c < 127 && !among(c, U"<>\""); });
  while (end > at + 1 && among(in.code(end - 1), U".,;:!?)]'")) --end;
  return end;
}

int option_end(const Scanner& in, int at) {
  if (!in.space(at - 1) && !in.opens(at - 1) && !among(in.code(at - 1), U"<|'")) return at;
  const int name = at + 1 + (in.code(at + 1) == U'-');
  if (!ascii_letter(in.code(name))) return at;
  const int end = in.skip(name, [](char32_t c) { return ascii_name(c) || c == U'-'; });
  // "Schriftarten und -größen" has none, but "-aオプション" has.
  return in.letter(end) && character(in.code(end)).script < Script::kUnspaced ? at : end;
}

// URLs, addresses, file names, identifiers, and letters mixed with digits.
int identifier_end(const Scanner& in, int at) {
  if (in.digit(at - 1) || (in.code(at) == U'_' && in.code(at - 1) == U'_')) return at;
  int end = at, letters = 0, capitals = 0, digits = 0, underscores = 0, joints = 0;
  for (; end - at < kLongestCode; ++end) {
    const char32_t c = in.code(end), next = in.code(end + 1);
    if (ascii_name(c)) {
      letters += ascii_letter(c);
      capitals += ascii_upper(c);
      digits += ascii_digit(c);
      underscores += c == U'_';
    } else if (letters > 1 && ascii_name(next) &&
               (c == U'@' || (c == U'.' && ascii_letter(in.code(end + 2)) && !ascii_upper(next)))) {
      ++joints;
    } else {
      break;
    }
  }
  if (letters == 0 || in.letter(end)) return at;
  if (in.has(end, U"://") || (joints && in.code(end) == U'/')) return address_end(in, end);
  const int ending = end - in.skip(at, ascii_digit);
  if (ending == letters && digits > 0 && letters <= 3 && capitals == 0) return at;  // 4a
  const bool constant = underscores == 1 && capitals == letters && in.code(at) != U'_';
  return digits || joints || underscores > 1 || constant ? end : at;
}

}  // namespace

std::optional<Value> ValueReader::placeholder(const Scanner& in, int at) const {
  const char32_t first = in.code(at);
  if (const int end = control_sequence_end(in, at); end > at) {
    return Value{Kind::kPlaceholder, at, end, encode(in.slice(at, end))};
  }
  if (first != U'%' && first != U'$' && first != U'{') return std::nullopt;
  if (first == U'$' && units_.longest_word(in, at).end > at + 1) return std::nullopt;  // $US
  int end = variable_end(in, at);
  if (end == at && first == U'%' && !in.digit(at - 1)) end = format_end(in, at);
  const int digits = in.skip(at + 1, ascii_digit);
  if (end == at || (conventions_.percent_first && first == U'%' && end == digits)) {
    return std::nullopt;
  }
  const bool numbered = first == U'%' && digits > at + 1 && digits < end && in.code(digits) == U'$';
  return Value{Kind::kPlaceholder, at, end,
               numbered ? '%' + encode(in.slice(digits + 1, end)) : encode(in.slice(at, end))};
}

std::optional<Value> ValueReader::code(const Scanner& in, int at) const {
  const int end = in.code(at) == U'-' ? option_end(in, at) : identifier_end(in, at);
  if (end == at) return std::nullopt;
  Value value{Kind::kCode, at, end, encode(in.slice(at, end))};
  // A translation may change its capitals, as at the start of a sentence.
  if (in.code(at) != U'-' && std::ranges::any_of(value.reading, ascii_upper)) {
    value.other_reading = value.reading;
    for (char& c : value.other_reading) c = ascii_upper(c) ? char(c - 'A' + 'a') : c;
  }
  return value;
}

}  // namespace paramatch
