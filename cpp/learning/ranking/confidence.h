// Decides which changes are made, and which of those are sure.
#pragma once

#include "learning/boosting/cross_fit.h"
#include "learning/ranking/consensus.h"

namespace paramatch::learning {

Row change_features(const Consensus& consensus, int match, const Change& change);

struct ConfidenceModel {
  CrossFitForest gain, risk;
  float most_doubt_if_sure = 0;  // calibrated on the memory

  // What is compared with that bound, or nothing if the change cannot be sure.
  static std::optional<float> doubt(const Change& change);
  bool is_sure(const Change& change) const {
    return doubt(change).value_or(1) <= most_doubt_if_sure;
  }
  // Sets each change's gain, risk, accepted, required and sure.
  void assess(Consensus& consensus, RepairLevel level, Half half = Half::kBoth) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(gain, risk, most_doubt_if_sure);
  }
};

}  // namespace paramatch::learning
