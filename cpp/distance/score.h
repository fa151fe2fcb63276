// From an alignment to the whole number that a translator sees. docs/scores.md has the rules.
#pragma once

#include "distance/alignment.h"

namespace paramatch {

struct Difference {
  enum Kind : std::uint8_t { kWords, kNumber, kTag, kCase, kSpacing };

  Kind kind;
  Span stored, query;  // in code points
};

struct Score {
  int value = 0;
  int number = 0, tag = 0, letter_case = 0, spacing = 0, paraphrase = 0, memory = 0;

  int penalties() const { return number + tag + letter_case + spacing + paraphrase + memory; }
};

// Hashes of the previous segment, the next one and the key; 0 where not given.
struct Context {
  std::array<std::uint32_t, 3> parts{};

  // Whether they share a part and disagree on none.
  bool same_as(const Context& other) const;
};

// Turns spans of tokens into spans of code points.
class Offsets {
 public:
  explicit Offsets(Spellings spellings);
  Span text(Span tokens) const;
  Span gap_before(std::uint32_t token) const;

 private:
  std::vector<Span> tokens_;
};

// The score of an alignment, before any penalty for its paraphrases.
Score score_alignment(const Alignment& alignment, Spellings stored, Spellings query,
                      int memory_penalty);

// Adds the paraphrase penalty to `gained`, sized so that the result is not below `plain`.
Score with_paraphrases(Score gained, Similarity similarity, const Score& plain, bool confirmed);

std::vector<Difference> differences(const Alignment& alignment, Spellings stored, Spellings query);

}  // namespace paramatch
