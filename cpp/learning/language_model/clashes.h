// Pairs of frequent words that a language does not let meet, as French writes "du" for "de le". An
// n-gram model takes them for merely rare, and backs off to words that are each very likely.
#pragma once

#include "learning/language_model/target_sample.h"

namespace paramatch::learning {

class Clashes {
 public:
  Clashes() = default;
  explicit Clashes(const TargetSample& sample);

  // The logarithm of how much rarer the pair is than chance would have it, or 0 if it is no clash.
  float log_ratio(WordId first, WordId second) const {
    const float ratio = ratios_.get(pair_key(first, second));
    return ratio < kLogRatioOfClash ? ratio : 0;
  }
  // Also true of a pair that has a rarer use, as in "de le faire".
  bool may_clash(WordId first, WordId second) const {
    return ratios_.get(pair_key(first, second)) < 0;
  }

  template <class Archive>
  void fields(Archive& archive) {
    archive(ratios_);
  }

 private:
  static constexpr float kLogRatioOfClash = -3, kLogRatioOfDoubt = -2;

  Table<float> ratios_;
};

}  // namespace paramatch::learning
