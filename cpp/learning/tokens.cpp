#include "tokens.h"

#include <utility>

#include "parallel.h"
#include "support/hash.h"

namespace paramatch::learning {
namespace {

constexpr int kStemLetters = 7;
constexpr int kLongestPlaceholder = 40;

bool ascii_digit(char32_t c) { return c >= U'0' && c <= U'9'; }
bool ascii_upper(char32_t c) { return c >= U'A' && c <= U'Z'; }
bool ascii_letter(char32_t c) { return ascii_upper(c) || (c >= U'a' && c <= U'z'); }
bool ascii_name(char32_t c) { return ascii_letter(c) || ascii_digit(c) || c == U'_'; }

// Each `*_end` gives the end of such a token at `at`, or `at` if there is none.
class Scanner {
 public:
  explicit Scanner(TextView text) : text_(text) {}

  char32_t code(int at) const { return at >= 0 && at < length(text_) ? text_[at] : U' '; }
  Script script(int at) const { return character(code(at)).script; }

  Token token(int at) const {
    Token token;
    token.start = at;
    const auto found = [&](int end, Kind kind) {
      token.end = end;
      token.kind = kind;
      return end > at;
    };
    if (!found(placeholder_end(at), Kind::kPlaceholder) && !found(code_end(at), Kind::kCode) &&
        !found(number_end(at), Kind::kNumber) && !found(word_end(at), Kind::kWord)) {
      found(punctuation_end(at), Kind::kPunctuation);
    }
    describe(token);
    return token;
  }

  Token word(int start, int end) const {
    Token token{start, end};
    describe(token);
    return token;
  }

 private:
  bool letter(int at) const { return script(at) == Script::kLetter; }
  bool digit(int at) const { return script(at) == Script::kDigit; }

  template <class Test>
  int skip(int at, Test test) const {
    while (at < length(text_) && test(text_[at])) ++at;
    return at;
  }
  int skip_script(int at, Script wanted) const {
    while (script(at) == wanted || script(at) == Script::kMark) ++at;
    return at;
  }

  int placeholder_end(int at) const {
    const char32_t first = code(at);
    if (first == U'%' && !digit(at - 1)) return format_end(at);
    const int open = at + (first == U'$' || first == U'%');
    if (code(open) == U'{' || (open > at && code(open) == U'(')) {
      int end = open + 1;
      while (end < open + kLongestPlaceholder &&
             (ascii_name(code(end)) || among(code(end), U".:"))) {
        ++end;
      }
      if (code(end) == (code(open) == U'{' ? U'}' : U')')) return end + 1;
    }
    return first == U'$' && ascii_letter(code(at + 1)) ? skip(at + 1, ascii_name) : at;
  }

  // printf's %-5.2lf and %1$s, Python's %(name)s, Qt's %1, and %NAME.
  int format_end(int at) const {
    int end = at + 1;
    if (ascii_upper(code(end)) && ascii_upper(code(end + 1))) return skip(end, ascii_name);
    const int digits = skip(end, ascii_digit);
    if (digits > end && code(digits) == U'$') end = digits + 1;
    if (code(end) == U'(') {
      end = skip(end + 1, ascii_name);
      if (code(end++) != U')') return at;
    }
    end = skip(end, [](char32_t c) { return ascii_digit(c) || among(c, U"-+#.*"); });
    while (end < at + kLongestPlaceholder && among(code(end), U"hlqz") &&
           (ascii_letter(code(end + 1)) || among(code(end + 1), U"+#"))) {
      end += 1 + among(code(end + 1), U"+#");
    }
    if (ascii_letter(code(end))) return end + 1;
    return digits > at + 1 ? digits : at;
  }

  // URLs, addresses, file names, identifiers, command-line options, and letters mixed with digits.
  int code_end(int at) const {
    int end = at;
    const bool option = code(at) == U'-' && (script(at - 1) == Script::kSpace ||
                                             among(code(at - 1), U"<'\"`([|\u2018\u201C\u00AB"));
    if (option) {
      end += 1 + (code(at + 1) == U'-');
      if (!ascii_letter(code(end))) return at;
      return skip(end, [](char32_t c) { return ascii_name(c) || c == U'-'; });
    }
    if (digit(at - 1) || (code(at) == U'_' && code(at - 1) == U'_')) return at;
    int letters = 0, capitals = 0, digits = 0, underscores = 0, joints = 0;
    for (; end - at < 200; ++end) {
      const char32_t c = code(end);
      if (ascii_name(c)) {
        letters += ascii_letter(c);
        capitals += ascii_upper(c);
        digits += ascii_digit(c);
        underscores += c == U'_';
      } else if (among(c, U".@") && letters > 1 && ascii_name(code(end + 1)) &&
                 (c == U'@' || (ascii_letter(code(end + 2)) && !ascii_upper(code(end + 1))))) {
        ++joints;
      } else {
        break;
      }
    }
    if (letters == 0 || letter(end)) return at;
    if (text_.substr(end, 3) == U"://" || (joints && code(end) == U'/')) return address_end(end);
    const int suffix = end - skip(at, ascii_digit);
    if (suffix == letters && digits > 0 && letters <= 3 && capitals == 0) return at;  // 4a, 2nd
    const bool constant = underscores == 1 && capitals == letters && code(at) != U'_';
    return digits || joints || underscores > 1 || constant ? end : at;
  }

  int address_end(int at) const {
    int end = skip(at, [](char32_t c) { return c > U' ' && c < 127 && !among(c, U"<>\""); });
    while (end > at + 1 && among(code(end - 1), U".,;:!?)]'")) --end;
    return end;
  }

  int number_end(int at) const {
    if (!digit(at)) return at;
    int end = skip_script(at, Script::kDigit);
    for (bool grouping = end - at <= 3; digit(end + 1);) {
      const int next = skip_script(end + 1, Script::kDigit);
      const bool group =
          grouping && next - end == 4 && among(code(end), U" \u00A0\u202F\u2009'\u2019");
      if (!group && !among(code(end), U".,")) break;
      grouping = group;
      end = next;
    }
    return end;
  }

  bool clitic(int at) const {
    const TextView rest = text_.substr(at, skip_script(at, Script::kLetter) - at);
    return rest == U"s" || rest == U"t" || rest == U"ll" || rest == U"re" || rest == U"ve";
  }

  int word_end(int at) const {
    if (script(at) == Script::kUnspaced) return skip_script(at + 1, Script::kMark);
    if (script(at) == Script::kKatakana) return skip_script(at, Script::kKatakana);
    if (is_apostrophe(code(at)) && letter(at - 1) && clitic(at + 1)) {
      return skip_script(at + 1, Script::kLetter);
    }
    int end = letter(at) ? skip_script(at, Script::kLetter) : at;
    if (among(code(end), U"_&~") && letter(end + 1)) end = skip_script(end + 1, Script::kLetter);
    const bool elided = end > at && is_apostrophe(code(end)) && letter(end + 1) && !clitic(end + 1);
    return end + elided;
  }

  int punctuation_end(int at) const {
    if (text_.substr(at, 3) == U"...") return at + 3;
    if (code(at) == U'%' && among(code(at + 1), U"<>%")) return at + 2;
    return skip_script(at + 1, Script::kMark);
  }

  void describe(Token& token) const {
    int letters = 0, capitals = 0;
    bool initial = false;
    const bool word = token.kind == Kind::kWord;
    for (int at = token.start; at < token.end; ++at) {
      if (word && among(code(at), U"_&~")) {
        token.accelerator = at;
        continue;
      }
      const Character c = character(code(at));
      token.key = combine(token.key, token.literal() ? code(at) : c.folded);
      if (token.kind == Kind::kNumber) {
        token.separated |= !digit(at);
        // Separators and leading zeros change in translation.
        if (digit(at) && (token.stem || c.folded != U'0')) {
          token.stem = combine(token.stem, c.folded);
        }
      } else if (token.kind == Kind::kPlaceholder && code(at) == U'$') {
        token.stem = combine(0, code(token.start));  // %2$s translates %s
      } else if (!word || letters < kStemLetters) {
        token.stem = combine(token.stem, c.folded);
      }
      if (c.script == Script::kSymbol) continue;
      capitals += c.lower != code(at);
      if (letters++ == 0) initial = capitals > 0;
    }
    if (capitals == 1 && initial) {
      token.casing = Casing::kTitle;
    } else if (capitals > 0) {
      token.casing = capitals == letters ? Casing::kUpper : Casing::kMixed;
    }
    if (!token.literal()) token.key += role(token);
    if (token.separated) token.stem += decimals(token);
  }

  // Tells 1.5 from 15. Three digits may as well be a group, so they count as none.
  int decimals(const Token& token) const {
    int count = 0;
    while (digit(token.end - 1 - count)) ++count;
    return count == 3 ? 0 : count;
  }

  // Tells apart tokens that look alike and are spaced differently.
  int role(const Token& token) const {
    const int at = token.start;
    if (token.kind == Kind::kWord) return letter(at) && digit(at - 1);
    if (is_apostrophe(code(at)) || code(at) == U'"') {
      const bool opens = script(at - 1) == Script::kSpace || among(code(at - 1), U"([=");
      return opens && script(at + 1) != Script::kSpace;
    }
    return code(at) == U'-' && script(at - 1) == Script::kSpace;
  }

  TextView text_;
};

}  // namespace

Token word_token(TextView text, int start, int end, bool modifier) {
  Token token = Scanner(text).word(start, end);
  token.modifier = modifier;
  token.key += 2 * modifier;
  return token;
}

uint64_t key_of(TextView word) {
  uint64_t key = 0;
  for (const char32_t code : word) key = combine(key, character(code).folded);
  return key;
}

int skip_tag(TextView text, int at) {
  const Scanner scanner(text);
  if (scanner.code(at) != U'<') return at;
  const int name = at + 1 + (scanner.code(at + 1) == U'/');
  int end = name;
  while (ascii_letter(scanner.code(end))) ++end;
  if (end == name || !ascii_digit(scanner.code(end))) return at;
  while (ascii_digit(scanner.code(end))) ++end;
  end += scanner.code(end) == U'/';
  return scanner.code(end) == U'>' ? end + 1 : at;
}

std::vector<Token> split(TextView text) {
  const Scanner scanner(text);
  std::vector<Token> tokens;
  tokens.reserve(text.size() / 4 + 2);
  Gap gap = Gap::kNone;
  for (int at = 0; at < length(text);) {
    if (const int end = skip_tag(text, at); end > at) {
      at = end;
    } else if (scanner.script(at) == Script::kSpace) {
      gap = text[at] == U'\u00A0'   ? Gap::kNoBreak
            : text[at] == U'\u202F' ? Gap::kNarrow
                                    : Gap::kSpace;
      ++at;
    } else {
      tokens.push_back(scanner.token(at));
      tokens.back().gap = std::exchange(gap, Gap::kNone);
      at = tokens.back().end;
    }
  }
  return tokens;
}

}  // namespace paramatch::learning
