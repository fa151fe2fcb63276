// From similar entries to scored units, in their final order.
#pragma once

#include <optional>

#include "index/search.h"

namespace paramatch {

struct UsedRule {
  Span stored, query;  // in code points
  RuleId rule;
  int type, table;
  bool needs_confirmation;
};

struct Hit {
  UnitId id;
  double similarity, plain_similarity;
  int plain_score;
  Score confirmed, unconfirmed;  // the score if all its paraphrases are confirmed, and if not
  std::vector<UsedRule> paraphrases;
  std::vector<Difference> differences;
};

// The best units: by similarity, then score, then newest.
std::vector<Hit> find_hits(const State& state, const Lexicon& lexicon, const Segment& query,
                           const SearchOptions& options);

// One unit's hit, whatever its similarity; nothing if it is not in the index.
std::optional<Hit> score_unit(const State& state, const Lexicon& lexicon, const Segment& query,
                              UnitId id, const SearchOptions& options);

}  // namespace paramatch
