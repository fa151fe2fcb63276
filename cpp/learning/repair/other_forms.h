// Puts another form of a word in its place, so that it agrees with what a hunk has brought.
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// Nothing, if no unit has that form any more or the user has blocked it.
inline std::optional<OutputWord> in_form(WordId form, const OutputWord& old, const Hunk& cause,
                                         const Query& query) {
  if (form == kUnknown || !query.memories.has_target_word(form)) return std::nullopt;
  OutputWord word = OutputWord::of(query.statistics.vocabulary(), form);
  word.casing = old.casing, word.capital_chance = old.capital_chance;
  word.gap = old.gap, word.source = old.source, word.is_inflection = true;
  return query.is_blocked(cause.phrase, {word}) ? std::nullopt : std::optional(word);
}

// Of the forms that some unit has and that pass a test, the likeliest before `next`.
template <class Test>
std::optional<WordId> likeliest_before(WordId next, std::span<const WordId> forms,
                                       const Query& query, Test test) {
  const NgramModel& ngrams = query.statistics.ngrams;
  std::optional<WordId> best;
  for (const WordId form : forms) {
    if (form != kBoundary && query.memories.has_target_word(form) &&
        test(OutputWord::of(query.statistics.vocabulary(), form)) &&
        (!best || ngrams.log_chance_of_pair(form, next) > ngrams.log_chance_of_pair(*best, next)))
      best = form;
  }
  return best;
}

// For the stored target's word at `j`.
inline Hunk hunk_for_form(int j, const OutputWord& word, const Hunk& cause, bool sure) {
  return {.target = {j, j + 1},
          .words = {word},
          .differences = cause.differences,
          .phrase = cause.phrase,
          .unit = cause.unit,
          .sure = sure};
}

}  // namespace paramatch::learning
