#include "learning/boosting/cross_fit.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr size_t kFewestExamples = 60;
constexpr int kMostOwnTrees = 40, kRowsForOwnTree = 400;
constexpr float kSquaredRate = 0.07F, kLogisticRate = 0.12F;
// A shared forest has far more rows, so its trees go as far as this many of a memory's own.
constexpr float kSharedPace = 240;

float rate_of(Forest::Loss loss) { return loss == Forest::kSquared ? kSquaredRate : kLogisticRate; }

}  // namespace

CrossFitForest::CrossFitForest(const Dataset& examples, Forest::Loss loss, int trees,
                               const Workers& workers)
    : loss_(loss) {
  const float rate = kSharedPace / static_cast<float>(trees) * rate_of(loss);
  shared_ = Forest(examples, starts(examples), loss, trees, rate, workers);
}

CrossFitForest::CrossFitForest(const Forest& shared, const std::array<Dataset, 2>& halves,
                               Forest::Loss loss, const Workers& workers)
    : loss_(loss) {
  if (std::min(halves[0].size(), halves[1].size()) < kFewestExamples) return;
  shared_ = shared;
  workers.each(2, [&](size_t half, int) {
    const Dataset& examples = halves[half];
    const int trees =
        std::min(1 + static_cast<int>(examples.size()) / kRowsForOwnTree, kMostOwnTrees);
    own_[half] = Forest(examples, starts(examples), loss, trees, rate_of(loss), {});
  });
}

float CrossFitForest::start(const float* row) const {
  return (loss_ == Forest::kSquared ? row[0] : 0) + shared_.predict(row);
}

std::vector<float> CrossFitForest::starts(const Dataset& examples) const {
  std::vector<float> all;
  for (size_t row = 0; row < examples.size(); ++row)
    all.push_back(start(&examples.features[row * examples.width]));
  return all;
}

float CrossFitForest::predict(const Row& row, Half half) const {
  const float* features = row.data();
  const float value =
      start(features) + (half == Half::kBoth
                             ? (own_[0].predict(features) + own_[1].predict(features)) / 2
                             : own_[static_cast<int>(half)].predict(features));
  return loss_ == Forest::kSquared ? value : 1 / (1 + std::exp(-value));
}

}  // namespace paramatch::learning
