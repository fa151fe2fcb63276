#include "learning/boosting/cross_fit.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr size_t kFewestExamples = 60;
constexpr int kFewestTrees = 20, kMostTrees = 100;
constexpr float kSquaredRate = 0.07F, kLogisticRate = 0.15F;

}  // namespace

CrossFitForest::CrossFitForest(std::array<Dataset, 2> halves, Forest::Loss loss,
                               const Workers& workers)
    : loss_(loss) {
  if (std::min(halves[0].size(), halves[1].size()) < kFewestExamples) return;
  workers.each(2, [&](size_t half, int) {
    Dataset& examples = halves[half];
    for (size_t row = 0; row < examples.size() && loss == Forest::kSquared; ++row) {
      examples.labels[row] -= examples.features[row * examples.width];
    }
    const int trees =
        std::clamp(static_cast<int>(std::sqrt(examples.size()) / 2), kFewestTrees, kMostTrees);
    forests_[half] =
        Forest(examples, loss, trees, loss == Forest::kSquared ? kSquaredRate : kLogisticRate, {});
  });
}

float CrossFitForest::predict(const Row& row, Half half) const {
  const float value = half == Half::kBoth
                          ? (forests_[0].predict(row.data()) + forests_[1].predict(row.data())) / 2
                          : forests_[static_cast<int>(half)].predict(row.data());
  return loss_ == Forest::kSquared ? row[0] + value : 1 / (1 + std::exp(-value));
}

}  // namespace paramatch::learning
