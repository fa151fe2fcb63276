// Turns scores into chances that sum to 1.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace paramatch::learning {

inline void softmax(std::span<float> scores) {
  const float highest = std::ranges::max(scores);
  float total = 0;
  for (float& score : scores) total += score = std::exp(score - highest);
  for (float& score : scores) score /= total;
}

}  // namespace paramatch::learning
