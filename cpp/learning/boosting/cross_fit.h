// Two forests, each grown on half of the queries. Asking only the one that never saw a query gives
// later stages of training honest predictions (cross-fitting).
#pragma once

#include <cstring>
#include <type_traits>

#include "learning/boosting/forest.h"

namespace paramatch::learning {

// A member of a struct of named features.
struct FeatureValue {
  template <class Number>
    requires std::is_arithmetic_v<Number>
  FeatureValue(Number number) : value(static_cast<float>(number)) {}

  float value;
};

using Row = std::vector<float>;

template <class Named>
Row row_of(const Named& named) {
  static_assert(std::is_trivially_copyable_v<Named> && sizeof(Named) % sizeof(float) == 0);
  Row row(sizeof(Named) / sizeof(float));
  std::memcpy(row.data(), &named, sizeof(Named));
  return row;
}

enum class Half { kFirst, kSecond, kBoth };

class CrossFitForest {
 public:
  CrossFitForest() = default;
  // With squared loss the forests correct the estimate that is each row's first value. It stays
  // empty if there are too few examples.
  CrossFitForest(std::array<Dataset, 2> halves, Forest::Loss loss, const Workers& workers);

  bool empty() const { return forests_[0].empty(); }
  // By the forest that was grown on this half. With logistic loss it is a chance.
  float predict(const Row& row, Half half) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(forests_[0], forests_[1], loss_);
  }

 private:
  std::array<Forest, 2> forests_;
  Forest::Loss loss_ = Forest::kSquared;
};

}  // namespace paramatch::learning
