// Decides which changes are made.
#pragma once

#include "learning/boosting/cross_fit.h"
#include "learning/ranking/consensus.h"

namespace paramatch::learning {

Row change_features(const Consensus& consensus, int match, const Change& change);

struct ConfidenceModel {
  CrossFitForest gain, risk;

  // Sets each change's gain, risk, accepted and required.
  void assess(Consensus& consensus, RepairLevel level, Half half = Half::kBoth) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(gain, risk);
  }
};

}  // namespace paramatch::learning
