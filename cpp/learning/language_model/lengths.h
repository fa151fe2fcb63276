// The lengths of sources and targets on one scale, so that a translation is as long as its source.
#pragma once

#include "learning/language_model/target_sample.h"

namespace paramatch::learning {

class Lengths {
 public:
  Lengths() = default;
  explicit Lengths(const TargetSample& sample);

  // In a target's average tokens.
  float of(const Segment& text, Range tokens, Side side) const;
  float of(const Segment& text, Side side) const { return of(text, {0, text.size()}, side); }

  template <class Archive>
  void fields(Archive& archive) {
    archive(scales_[kSource], scales_[kTarget]);
  }

 private:
  std::array<float, 2> scales_{1, 1};
};

}  // namespace paramatch::learning
