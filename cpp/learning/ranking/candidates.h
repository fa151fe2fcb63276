// The suggestions that may come first, and what the ranker is told of each.
#pragma once

#include "learning/boosting/cross_fit.h"
#include "learning/ranking/consensus.h"

namespace paramatch::learning {

struct Candidate {
  // Which of the accepted changes it makes. It always makes the sure and the required.
  enum class Policy { kAll, kLowRisk, kFewest };

  int match;
  Policy policy;
  Sequence words{};

  bool makes(const Change& change) const;
};

// Each match with all its accepted changes, in order, and then a few that make fewer.
std::vector<Candidate> candidates_of(const Consensus& consensus);

// The first value of each is an estimate of its gain over the plain match's stored target.
std::vector<Row> candidate_features(const Consensus& consensus,
                                    const std::vector<Candidate>& candidates);
// The first value is an estimate of the edits that the plain match's stored target needs.
Row plain_match_features(const Consensus& consensus);

}  // namespace paramatch::learning
