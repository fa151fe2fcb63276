// What the tokenizer is told of Unicode: how a run of characters between spaces falls into pieces.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/hash.h"
#include "text/token.h"

namespace paramatch {

namespace shape {
inline constexpr char kWord = 'w', kNumber = 'n', kTag = 't';
inline constexpr char kMnemonic = 'k';                   // (&S) after a label in another script
inline constexpr std::string_view kPunctuation = "p.!";  // '.' and '!' may end a sentence
}  // namespace shape

enum class Initial : std::uint8_t { kUncased, kLower, kCapital };

struct Piece {
  Span chars;  // within the run; pieces come in order and do not overlap
  char shape;
  Initial initial;
  std::string folded, cased;
};

using Splitter = std::function<std::vector<std::vector<Piece>>(const std::vector<std::string>&)>;

// Common marks, each with its piece. If there are none, every run goes to the splitter.
using PlainMarks = std::vector<std::pair<std::string, Piece>>;

}  // namespace paramatch
