// What every guard looks at, to tell whether a change can be trusted.
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// Each file of guards extends it with tests of its own.
class Guard {
 public:
  Guard(const Change& change, Query& query, const Comparison& comparison)
      : change_(change),
        query_(query),
        comparison_(comparison),
        statistics_(query.statistics),
        vocabulary_(query.statistics.vocabulary()),
        source_(comparison.pair.source),
        target_(comparison.pair.target) {}

 protected:
  bool keeps(int j) const { return j >= 0 && j < target_.size() && !change_.replaces(j); }
  bool negates(WordId target) const { return query_.lexical.negates(kTarget, target); }
  bool is_whole_term(Side side, WordId word) const {
    return statistics_.is_content_word(side, word) && !vocabulary_.is_letter(word) &&
           !vocabulary_.modifier(word);
  }
  int count_in_query(WordId word) const {
    return static_cast<int>(std::ranges::count_if(
        query_.segment.tokens, [&](const CorpusToken& token) { return token.word == word; }));
  }

  const Change& change_;
  Query& query_;
  const Comparison& comparison_;
  const Statistics& statistics_;
  const Vocabulary& vocabulary_;
  const Segment &source_, &target_;  // as stored
};

}  // namespace paramatch::learning
