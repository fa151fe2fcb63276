// The forests that ship, grown on memories in several languages. A memory's own only correct them,
// and so need few held-out segments.
#pragma once

#include "learning/boosting/forest.h"

namespace paramatch::learning {

enum ShippedForest {
  kChangeGain,
  kChangeRisk,
  kHunkFidelity,
  kHunkRisk,
  kCandidateGain,
  kCandidateRisk,
  kPlainEdits,
  kShippedForests
};

using ShippedForests = std::array<Forest, kShippedForests>;

const ShippedForests& shipped_forests();

}  // namespace paramatch::learning
