// Words that lean on a neighbour, and so fit only some: "l'", the "'t" of "can't", and the first
// part of a compound.
#pragma once

#include "learning/repair/query.h"

namespace paramatch::learning {

class BoundWords {
 public:
  explicit BoundWords(const Query& query)
      : query_(query), statistics_(query.statistics), vocabulary_(statistics_.vocabulary()) {}

  // "Dell'console", "must't" and "Trendund": the two would be written as one word, which is none.
  bool misfit(const OutputWord& word, const OutputWord& next) const;
  // The form that the next word calls for: with or without an apostrophe, or standing alone.
  std::optional<WordId> fitting_form(const OutputWord& word, const OutputWord& next) const;
  // The "not" for a "'t" that cannot lean on the word.
  std::optional<WordId> whole_negation(const OutputWord& word, const OutputWord& next) const;

 private:
  float initial_fit(const OutputWord& word, const OutputWord& next) const;
  bool lacks_a_head(const OutputWord& word, const OutputWord& next) const;
  bool lacks_its_clitic(const OutputWord& word, const OutputWord& next) const;
  bool is_other_negation(const OutputWord& word, const OutputWord& form) const;
  std::optional<WordId> elision(const OutputWord& word, const OutputWord& next) const;
  WordId in_targets(Hash key) const;

  const Query& query_;
  const Statistics& statistics_;
  const Vocabulary& vocabulary_;
};

}  // namespace paramatch::learning
