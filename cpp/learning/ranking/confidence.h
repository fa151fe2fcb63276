// Decides which changes are made, and which of those are sure.
#pragma once

#include "learning/boosting/cross_fit.h"
#include "learning/ranking/consensus.h"

namespace paramatch::learning {

Row change_features(const Consensus& consensus, int match, const Change& change);

struct ConfidenceModel {
  CrossFitForest gain, risk;
  float most_risk_if_sure = 0;

  bool is_sure(const Change& change) const {
    return change.accepted && change.has_evidence() && change.risk <= most_risk_if_sure;
  }
  // Sets each change's gain, risk, accepted and sure.
  void assess(Consensus& consensus, RepairLevel level, Half half = Half::kBoth) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(gain, risk, most_risk_if_sure);
  }
};

}  // namespace paramatch::learning
