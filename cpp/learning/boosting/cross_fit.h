// A forest that all memories share, and two that correct it, each grown on half of one memory's
// queries. Asking only the one that never saw a query gives later stages of training honest
// predictions (cross-fitting).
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

// With squared loss the forests correct the estimate that is each row's first value.
class CrossFitForest {
 public:
  CrossFitForest() = default;
  // Grows the shared forest alone.
  CrossFitForest(const Dataset& examples, Forest::Loss loss, int trees, const Workers& workers);
  // It stays empty if there are too few examples.
  CrossFitForest(const Forest& shared, const std::array<Dataset, 2>& halves, Forest::Loss loss,
                 const Workers& workers);

  bool empty() const { return shared_.empty() && own_[0].empty(); }
  const Forest& shared() const { return shared_; }
  // With the correction that was grown on this half. With logistic loss it is a chance.
  float predict(const Row& row, Half half) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(shared_, own_[0], own_[1], loss_);
  }

 private:
  float start(const float* row) const;
  std::vector<float> starts(const Dataset& examples) const;

  Forest shared_;  // a copy, since the corrections would not fit a later release's
  std::array<Forest, 2> own_;
  Forest::Loss loss_ = Forest::kSquared;
};

}  // namespace paramatch::learning
