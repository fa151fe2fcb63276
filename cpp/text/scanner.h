// Looking at a text character by character. Beyond its ends there are spaces.
#pragma once

#include "text/characters.h"

namespace paramatch {

inline bool ascii_digit(char32_t c) { return c >= U'0' && c <= U'9'; }
inline bool ascii_upper(char32_t c) { return c >= U'A' && c <= U'Z'; }
inline bool ascii_letter(char32_t c) { return ascii_upper(c) || (c >= U'a' && c <= U'z'); }
inline bool ascii_name(char32_t c) { return ascii_letter(c) || ascii_digit(c) || c == U'_'; }

class Scanner {
 public:
  explicit Scanner(TextView text) : text_(text) {}

  int size() const { return static_cast<int>(text_.size()); }
  TextView slice(int start, int end) const { return text_.substr(start, end - start); }
  bool has(int at, TextView word) const { return text_.substr(at).starts_with(word); }

  char32_t code(int at) const { return at >= 0 && at < size() ? text_[at] : U' '; }
  Script script(int at) const { return character(code(at)).script; }
  bool letter(int at) const { return script(at) == Script::kLetter; }
  bool digit(int at) const { return script(at) == Script::kDigit; }
  bool space(int at) const { return script(at) == Script::kSpace; }

  // Whether a word or a number that reaches `at` goes on there. Korean joins its particles on.
  bool goes_on(int at) const {
    return digit(at) || code(at) == U'_' ||
           (letter(at) && (code(at) < 0xAC00 || code(at) > 0xD7A3));
  }

  // Whether a bracket or a quotation opens there. The " of 5"-6" does not.
  bool opens(int at) const {
    const Symbol symbol = character(code(at)).symbol;
    return symbol == Symbol::kOpening || (symbol == Symbol::kOpeningOrClosing && !goes_on(at - 1));
  }

  template <class Test>
  int skip(int at, Test test) const {
    while (at < size() && test(text_[at])) ++at;
    return at;
  }
  int skip_digits(int at) const {
    while (digit(at)) ++at;
    return at;
  }
  // Past a few spaces and direction marks, on one line.
  int skip_spaces(int at) const {
    for (const int last = at + 4; at < last && at < size(); ++at) {
      if (!(space(at) && code(at) >= U' ') && code(at) != 0x200E && code(at) != 0x200F) break;
    }
    return at;
  }

  // Precondition: there are fewer than ten, and all are digits.
  int integer(int start, int end) const {
    int value = 0;
    for (; start < end; ++start) value = 10 * value + int(character(code(start)).folded - U'0');
    return value;
  }

 private:
  TextView text_;
};

}  // namespace paramatch
