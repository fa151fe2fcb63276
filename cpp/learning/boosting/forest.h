// Gradient-boosted trees (Friedman 2001), grown level by level on histograms.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "learning/support/workers.h"

namespace paramatch::learning {

// Rows of features, each with the value to predict.
struct Dataset {
  size_t width = 0;
  std::vector<float> features, labels;

  template <class Row>
  void add(const Row& row, float label) {
    width = row.size();
    features.insert(features.end(), row.begin(), row.end());
    labels.push_back(label);
  }
  void append(const Dataset& other);
  size_t size() const { return labels.size(); }
};

class Forest {
 public:
  enum Loss { kSquared, kLogistic };

  Forest() = default;
  // It learns what to add to each example's prediction so far.
  Forest(const Dataset& examples, std::vector<float> predictions, Loss loss, int trees, float rate,
         const Workers& workers);

  // As whole numbers, for source code. Reading takes them off the front of `numbers`.
  std::vector<int> thousandths() const;
  static Forest from_thousandths(std::span<const int>& numbers);

  bool empty() const { return trees_.empty(); }
  float predict(const float* features) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(base_, trees_);
  }

  static constexpr int kDepth = 5;
  static constexpr int kLeaves = 1 << kDepth;
  // A complete tree: node n has the children 2n and 2n + 1, and the root is 1.
  struct Tree {
    float thresholds[kLeaves];
    float leaves[kLeaves];
    uint8_t features[kLeaves];
  };

 private:
  float base_ = 0;
  std::vector<Tree> trees_;
};

}  // namespace paramatch::learning
