// Where a query differs from a stored source, and what that means for each word of the target.
#pragma once

#include "query.h"
#include "sequences.h"

namespace paramatch::learning {

struct Difference {
  Range stored, query;
};

// A token of the stored target that the query's replaces outright, such as a changed number.
struct Carried {
  int stored, query, target;
};

struct TargetWord {
  float stale = 0;      // the chance that it translates a word that the query lacks
  float fresh = 0;      // or one that the query has
  int difference = -1;  // that it is linked to
  int carried = -1;     // the query's token that it stands for
};

struct Comparison {
  // Aligns the pair. `settled` are the characters of the query that need no new translation,
  // each with those of the source that they stand for.
  Comparison(const Query& query, AlignedPair stored, const std::vector<Difference>& settled,
             PairAligner& aligner);

  // The target's token as it will be if nothing but literals change.
  Piece piece(const Query& query, int at) const;

  AlignedPair pair;
  std::vector<int> in_source, in_query;  // each token's partner on the other side, or -1
  std::vector<Difference> differences;
  std::vector<Carried> carried;
  std::vector<TargetWord> words;
  std::vector<bool> is_term;  // for each source token, whether the glossary gave its links

 private:
  void pair_tokens(const Segment& query);
  void unpair(int stored);
  void link_terms(const Query& query);
  void reopen_shared_words();
  void find_differences(const Segment& query, const std::vector<Difference>& settled);
  void carry_literals(const Segment& query);
  void carry_currencies(const Segment& query);
  void judge_words(const PairAligner* aligner);
};

}  // namespace paramatch::learning
