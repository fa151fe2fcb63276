// A memory's units as word ids, with the links between the two sides.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "compounds.h"
#include "dates.h"
#include "sequences.h"

namespace paramatch::learning {

using Word = uint32_t;
constexpr int kWordBits = 21;
constexpr int kMaxTokens = 250;  // a longer segment is not aligned

// Words that stand for a class. A target's literal is kStray if its source has no twin for it.
enum : Word {
  kBoundary,
  kUnknown,
  kStray,
  kInteger,
  kDecimal,
  kLocalised,  // a target's number, written otherwise than its twin
  kDate,
  kPlaceholder,
  kCode,
  kFirstWord
};

inline bool is_literal(Word word) { return word >= kStray && word < kFirstWord; }

#pragma pack(push, 2)
struct Cell {
  uint32_t word : kWordBits;
  uint32_t gap : 2;
  uint32_t casing : 2;
  uint32_t twin : 7;    // shared by the equal literals of a pair's two sides; otherwise 0
  uint8_t first, last;  // the range that it is linked to on the other side

  bool linked() const { return first <= last; }
};
#pragma pack(pop)

// One side of a pair.
struct Cells {
  const Cell* data = nullptr;
  int size = 0;

  Cells(const Cell* first, int count) : data(first), size(count) {}
  Cells(const std::vector<Cell>& cells) : Cells(cells.data(), length(cells)) {}
  const Cell& operator[](int at) const { return data[at]; }
  const Cell* begin() const { return data; }
  const Cell* end() const { return data + size; }
};

using Links = std::vector<std::pair<int, int>>;  // (source position, target position)

void apply_links(const Links& links, Cell* source, int source_size, Cell* target, int target_size);

// The words of both languages, so that a word that is merely copied has one id.
class Vocabulary {
 public:
  Vocabulary() : entries_(kFirstWord) {
    for (Word word = 0; word < kFirstWord; ++word) entries_[word].stem = word;
  }

  Word add(const Token& token, TextView text);
  Word find(const Token& token) const;
  // Counts how a target writes `word` after `previous`.
  void observe(Word previous, Word word, const Token& token, TextView text);

  size_t size() const { return entries_.size(); }
  size_t stems() const { return stems_.size() + kFirstWord; }
  Word stem(Word word) const { return entries_[word].stem; }
  bool punctuation(Word word) const { return entries_[word].punctuation; }
  bool modifier(Word word) const { return entries_[word].modifier; }
  bool seen_as_head(Word word) const { return entries_[word].head; }
  uint32_t identity(Word word) const { return word | (modifier(word) ? kJoins : 0); }
  bool ends_sentence(Word word) const {
    return punctuation(word) && among(spelling(word)[0], U".!?\u3002");
  }
  TextView spelling(Word word) const {
    return {letters_.data() + entries_[word].start, entries_[word].size};
  }
  Casing usual_casing(Word word) const { return entries_[word].casing.winner; }
  Gap usual_gap(Word previous, Word word) const;
  char32_t usual_apostrophe() const { return apostrophe_.winner; }

  template <class Archive>
  void fields(Archive& archive) {
    archive(ids_, stems_, gaps_, entries_, letters_, apostrophe_, calendars[0], calendars[1],
            compounds);
  }

  std::array<Calendar, 2> calendars;  // the source's and the target's
  Compounds compounds;                // the target's

 private:
  // Boyer and Moore's majority vote.
  template <class Value>
  struct Vote {
    Value winner{};
    uint16_t lead = 0;

    void cast(Value value) {
      if (lead == 0) winner = value;
      if (value != winner) {
        --lead;
      } else if (lead < UINT16_MAX) {
        ++lead;
      }
    }
  };
  struct Entry {
    uint32_t start = 0, size = 0;
    Word stem = 0;
    bool punctuation = false, modifier = false, head = false;
    Vote<Casing> casing;
    Vote<Gap> before, after;
  };

  void spell(Entry& entry, const Token& token, TextView text);

  Table<Word> ids_, stems_;
  Table<Vote<Gap>> gaps_;  // between particular words, where one is not an ordinary word
  std::vector<Entry> entries_;
  std::vector<char32_t> letters_;
  Vote<char32_t> apostrophe_{U'\'', 0};
};

// A text with its tokens and their cells.
struct Segment {
  Text text;
  std::vector<Token> tokens;
  std::vector<Cell> cells;

  Segment() = default;
  Segment(Text text, int side, const Vocabulary& vocabulary);
  int size() const { return length(tokens); }
  TextView spelling(int at) const { return tokens[at].in(text); }
  // Like a word id, but it also tells literals and unknown words apart.
  uint32_t identity(int at) const {
    const Word word = cells[at].word;
    const Token& token = tokens[at];
    const uint32_t hashed = (narrow(token.literal() ? token.stem : token.key) & ~kJoins) | 1U << 31;
    return (word >= kFirstWord ? word : hashed) | (token.modifier ? kJoins : 0);
  }
  std::vector<uint32_t> identities() const;
};

// Numbers the literals that both sides have, and classes the target's.
void find_twins(Segment& source, Segment& target);

class Bitext {
 public:
  // False if the pair is empty, too long or too lopsided to learn from.
  bool add(int64_t id, Text source, Text target);

  size_t size() const { return ids.size(); }
  Cells side(int which, size_t unit) const {
    const uint32_t start = starts[which][unit];
    return {cells[which].data() + start, static_cast<int>(starts[which][unit + 1] - start - 1)};
  }
  Cells source(size_t unit) const { return side(0, unit); }
  Cells target(size_t unit) const { return side(1, unit); }
  void link(size_t unit, const Links& links);

  template <class Archive>
  void fields(Archive& archive) {
    archive(vocabulary, ids, cells[0], cells[1], starts[0], starts[1], date_example);
  }

  Vocabulary vocabulary;
  std::vector<int64_t> ids;
  std::array<std::vector<Cell>, 2> cells;  // every segment ends in a kBoundary
  std::array<std::vector<uint32_t>, 2> starts{{{0}, {0}}};
  std::vector<char32_t> date_example;  // as the newest target with a full date in words has it
};

}  // namespace paramatch::learning
