// Text into tokens, fast. Unicode is the business of a `Splitter`, which is asked once for each
// distinct run of characters between spaces; the tokenizer remembers its answers and joins numbers
// and dates that span several runs.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "support/hash.h"
#include "text/token.h"

namespace paramatch {

// Shapes are single characters. Those not named here are words that only the patterns tell apart.
namespace shape {
inline constexpr char kTag = 't';
inline constexpr std::string_view kPunctuation = "p.,!";  // '.' and '!' may end a sentence
inline constexpr std::string_view kNumbers = "ndghy";
}  // namespace shape

enum class Initial : std::uint8_t { kUncased, kLower, kCapital };

struct Piece {
  Span chars;  // within the run; pieces come in order and do not overlap
  char shape;
  Initial initial;
  std::string folded, cased;
};

using Splitter = std::function<std::vector<std::vector<Piece>>(const std::vector<std::string>&)>;

// The shapes of ASCII marks, of words that are not 'w', and of one to five zeros, which stand for
// any number of that length or more. If it is empty, every run goes to the splitter.
using PlainShapes = std::unordered_map<std::string, char>;

struct TokenizerOptions {
  bool mask_numbers = true;
  bool punctuation = true;
  // Sequences of shapes that make one number or date, longest first.
  std::vector<std::string> patterns;
  PlainShapes plain_shapes;
};

inline constexpr std::string_view kNumberWord = "<number>";

struct Word {
  std::string_view folded;  // valid during the visit; empty for the end of the segment
  Hash hash;
  Spelling spelling;
  char shape;
  Initial initial;
};

class Tokenizer {
 public:
  // The words of one text, then one more for the gap at its end.
  using Visitor = std::function<void(std::span<const Word>)>;

  Tokenizer(Splitter splitter, TokenizerOptions options);

  // Visits each UTF-8 text in order. Thread-safe.
  void split(std::span<const std::string_view> texts, const Visitor& visit) const;

 private:
  struct Cache;
  std::shared_ptr<Cache> current_cache() const;

  Splitter splitter_;
  TokenizerOptions options_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<Cache> cache_;
};

}  // namespace paramatch
