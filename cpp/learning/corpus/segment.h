// One text as word ids, and a source with its target and the links between them.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "learning/corpus/vocabulary.h"

namespace paramatch::learning {

constexpr int kMaxAlignedTokens = 250;

#pragma pack(push, 2)
// Six bytes, as a bitext holds millions.
struct CorpusToken {
  uint32_t word : kWordBits;
  uint32_t gap : 2;
  uint32_t casing : 2;
  uint32_t value_id : 7;  // shared by the equal values of a pair's two sides; otherwise 0
  uint8_t first, last;    // the range that it is linked to on the other side

  bool linked() const { return first <= last; }
  void unlink() { first = UINT8_MAX, last = 0; }
  // Keeps the links that it has.
  void link(int position) {
    first = std::min(first, static_cast<uint8_t>(position));
    last = std::max(last, static_cast<uint8_t>(position));
  }
};
#pragma pack(pop)

constexpr CorpusToken kBoundaryToken{kBoundary, 0, 0, 0, UINT8_MAX, 0};

// A view of one side of a pair.
struct Sentence {
  const CorpusToken* data = nullptr;
  int size = 0;

  Sentence(const CorpusToken* first, int count) : data(first), size(count) {}
  Sentence(const std::vector<CorpusToken>& tokens) : Sentence(tokens.data(), length(tokens)) {}
  const CorpusToken& operator[](int at) const { return data[at]; }
  const CorpusToken* begin() const { return data; }
  const CorpusToken* end() const { return data + size; }
};

// Of anything with a `word`. Past either end there is a kBoundary.
template <class Words>
WordId word_at(const Words& words, int at) {
  return at >= 0 && at < words.end() - words.begin() ? WordId{words[at].word} : WordId{kBoundary};
}

inline Range around(Sentence sentence, int at, int reach) {
  return {std::max(0, at - reach), std::min(sentence.size, at + reach + 1)};
}

// Whether a part of a source's compound, but not its first, stands here.
inline bool is_joint(Sentence source, int at, const Vocabulary& vocabulary) {
  return vocabulary.compounds[kSource].are_cut() && at > 0 && at < source.size &&
         static_cast<Gap>(source[at].gap) == Gap::kNone && vocabulary.is_word(source[at].word) &&
         vocabulary.is_word(source[at - 1].word);
}

using Links = std::vector<std::pair<int, int>>;  // (source position, target position)

// Replaces the links that the tokens have.
void apply_links(const Links& links, std::span<CorpusToken> source, std::span<CorpusToken> target);

// Like a word id, for a word or value that the vocabulary lacks.
inline uint32_t identity_of_key(uint64_t key, bool modifier) {
  return (narrow(key) & ~kJoins) | 1U << 31 | (modifier ? kJoins : 0);
}

// A text with a token for each of its parts.
struct Segment {
  Text text;
  std::vector<Subword> parts;
  std::vector<CorpusToken> tokens;
  std::vector<Range> idle_negations;  // in characters, as the "n'" of "n'importe"

  Segment() = default;
  Segment(Text text, Side side, const Vocabulary& vocabulary);
  // With the parts that its tokenizer has `read`.
  Segment(Text text, std::vector<Part> read, Side side, const Vocabulary& vocabulary);

  int size() const { return length(parts); }
  TextView spelling(int at) const { return parts[at].in(text); }
  // Like a word id, but it also tells values and unknown words apart.
  uint32_t identity(int at) const {
    const Subword& part = parts[at];
    if (tokens[at].word >= kFirstWord) return tokens[at].word | (part.modifier ? kJoins : 0);
    return identity_of_key(part.is_value() ? part.value : part.key, part.modifier);
  }
  Sequence identities() const;
  // As "No" is in "No. of sheets" and "Regulation No 5".
  bool may_be_abbreviation(int at) const;
  // After an earlier one, or after an abbreviation.
  bool may_open_sentence(int at) const;
  // As the name of a spreadsheet's function is, in "SUM(".
  bool is_called(int at) const;
  // Whether the token is a hyphen within a word, as in "double-click".
  bool joins_words(int at) const {
    return at > 0 && at + 1 < size() && spelling(at) == U"-" && parts[at].gap == Gap::kNone &&
           parts[at + 1].gap == Gap::kNone;
  }
  // Whether a hyphen joins the token to an earlier one of the phrase.
  bool ends_compound_in(Range phrase, int at) const {
    return at > phrase.begin + 1 && joins_words(at - 1);
  }

  // No tokens give the place before the next.
  Range characters_of(Range range) const;
  // Likewise, but from the "ne" of any "pas" among them.
  Range with_first_parts(Range range) const;
  // Those that the characters overlap. No characters give the place before the next.
  Range tokens_in(Range characters) const;
  // Whether neither end of the range lies within a compound.
  bool has_whole_words(Range range) const {
    return !(range.begin > 0 && parts[range.begin - 1].joins) && !parts[range.end - 1].joins;
  }
  // The places where it has the tokens of `phrase`, case aside.
  std::vector<Range> occurrences(const Segment& phrase) const;

 private:
  void take_parts(std::vector<Part> read, Side side, const Vocabulary& vocabulary);
};

struct SegmentPair {
  Segment source, target;
  bool aligned = false;

  SegmentPair() = default;
  // Numbers the values that both sides have, and classes the target's.
  SegmentPair(Segment source, Segment target);
  SegmentPair(Text source, Text target, const Vocabulary& vocabulary);
};

}  // namespace paramatch::learning
