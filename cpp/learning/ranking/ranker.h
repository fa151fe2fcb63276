// Estimates the edits that each candidate would leave.
#pragma once

#include "learning/ranking/candidates.h"

namespace paramatch::learning {

struct Prediction {
  float gain;  // in edits, over the plain match's stored target
  float risk;  // the chance that it needs more edits than that

  float utility(float risk_cost) const { return gain - risk_cost * risk; }
};

struct Ranker {
  CrossFitForest gain, risk, plain_edits;
  float risk_cost = 3;  // the edits that it is worth not to make one suggestion worse

  bool empty() const { return gain.empty(); }
  std::vector<Prediction> predict(const Consensus& consensus,
                                  const std::vector<Candidate>& candidates,
                                  Half half = Half::kBoth) const;
  // For each match, with the cost of its risk. If `may_withdraw`, the best candidate's match keeps
  // only the changes that this candidate makes.
  std::vector<float> expected_edits(Consensus& consensus, bool may_withdraw) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(gain, risk, plain_edits, risk_cost);
  }
};

size_t best_of(const std::vector<Prediction>& predictions, float risk_cost);

}  // namespace paramatch::learning
