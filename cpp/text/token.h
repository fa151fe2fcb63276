// What the kernel knows of a token.
#pragma once

#include <cstdint>
#include <span>

namespace paramatch {

// A folded word's number in a lexicon.
using WordId = std::uint32_t;
inline constexpr WordId kUnknownWord = 0;  // in a query only; equal to no stored word

// A word in a segment. The low bit marks a name, which the guards keep rules from rewriting.
using Token = std::uint32_t;
using Tokens = std::span<const Token>;

inline Token make_token(WordId word, bool name = false) { return word << 1 | Token{name}; }
inline WordId word_of(Token token) { return token >> 1; }
inline bool is_name(Token token) { return (token & 1) != 0; }

// The words that a lexicon meets first make up most of any text, and fit in two bytes. All others
// are then one token, whose number no stored word has.
using ShortToken = std::uint16_t;
using ShortTokens = std::span<const ShortToken>;
inline constexpr ShortToken kRareToken = kUnknownWord;

inline ShortToken shortened(Token token) {
  return token > UINT16_MAX ? kRareToken : static_cast<ShortToken>(token);
}

// How a token and the gap before it were written, as hashes: all that penalties and spans need.
// A segment has one spelling per token, and a last one for the gap at its end.
struct Spelling {
  std::uint32_t folded = 0;  // tells masked numbers apart
  std::uint32_t cased = 0;   // NFKC, with its capitals
  std::uint32_t raw = 0;
  std::uint32_t gap = 0;
  std::uint32_t spacing = 0;  // the gap without its tags
  std::uint32_t tags = 0;     // 0 if the gap has none
  std::uint16_t gap_chars = 0;
  std::uint16_t chars = 0;
};
using Spellings = std::span<const Spelling>;

inline constexpr std::size_t kMaxSegmentChars = 0xFFFF;

// Half-open, in tokens or in code points.
struct Span {
  std::uint32_t begin = 0, end = 0;
  std::uint32_t size() const { return end - begin; }
  bool operator==(const Span&) const = default;
};

}  // namespace paramatch
