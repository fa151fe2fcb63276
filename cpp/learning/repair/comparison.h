// Where a query differs from a stored source, and what that means for each word of the target.
#pragma once

#include "learning/repair/query.h"

namespace paramatch::learning {

// A value or unit of the stored target that the query's replaces outright.
struct Carried {
  int stored, query, target;
  bool sure = true;  // that this token of the target translates this one of the source
};

struct TargetWord {
  float changed = 0;    // the chance that it translates a word that the query lacks
  float unchanged = 0;  // or one that the query has
  int difference = -1;  // that it is linked to
  int carried = -1;     // the query's token that it stands for
  bool stays = false;   // in this form or another, since its source did not change
};

// What the search says of a token: the position of its difference, or else one of these.
enum : int { kSameToken = -1, kParaphrasedToken = -2 };

struct Comparison {
  // Aligns the pair, which is that of the match.
  Comparison(const Query& query, SegmentPair stored, const StoredMatch& match,
             PairAligner& aligner);

  // The target's token as it will be if nothing but values change.
  OutputWord output(const Query& query, int at) const;

  SegmentPair pair;
  std::vector<int> stored_status, query_status;
  std::vector<int> in_source, in_query;  // each token's partner on the other side, or -1
  std::vector<Difference> differences;   // in tokens; a search's difference may hold several
  std::vector<Carried> carried;
  std::vector<TargetWord> words;
  std::vector<bool> is_term;  // for each source token, whether the glossary gave its links

 private:
  void pair_tokens(const Segment& query);
  void unpair(int stored);
  void link_terms(const Query& query);
  void reopen_shared_words();
  void find_differences(const Segment& query);
  void weigh_target_words(const Statistics& statistics, const PairAligner& aligner);
  void find_words_that_stay(const Statistics& statistics);

  // In values.cpp.
  void carry_units(const Segment& query);
  void carry_values(const Query& query);
};

}  // namespace paramatch::learning
