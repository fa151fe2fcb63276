// Logistic regression on features that are known only by their hashes (Weinberger et al. 2009).
#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "support/hash.h"
#include "support/prefetch.h"

namespace paramatch::learning::completion {

class HashedRegression {
 public:
  explicit HashedRegression(size_t weights = 0) : weights_(weights + 1) {}

  // Each feature is joined with `label`, so that one list of them serves many candidates.
  float logit(std::span<const Hash> features, Hash label = 0) const {
    float sum = 0;
    for (const Hash feature : features) sum += weights_[place(feature, label)];
    return sum;
  }

  // One step of AdaGrad (Duchi, Hazan and Singer 2011).
  void learn(std::span<const Hash> features, Hash label, bool is_true, float rate, float bias = 0) {
    const float error =
        static_cast<float>(is_true) - 1 / (1 + std::exp(-bias - logit(features, label)));
    if (std::abs(error) < 0.01F) return;
    squares_.resize(weights_.size(), 0.3F);
    for (const Hash feature : features) {
      const size_t at = place(feature, label);
      weights_[at] += rate * error / std::sqrt(squares_[at] += error * error);
    }
  }
  void expect_learn(std::span<const Hash> features, Hash label) const {
    for (const Hash feature : features) {
      prefetch(weights_.data(), place(feature, label));
      prefetch(squares_.data(), place(feature, label));
    }
  }
  void end_learning() { squares_ = std::vector<float>(); }

  template <class Archive>
  void fields(Archive& archive) {
    archive(weights_);
    if (weights_.empty()) weights_.resize(1);
  }

 private:
  size_t place(Hash feature, Hash label) const {
    return static_cast<size_t>(
        ((feature ^ label) * 0x9E3779B97F4A7C15ULL >> 32) * weights_.size() >> 32);
  }

  std::vector<float> weights_, squares_;
};

// Hashes each list of numbers with its place among the features.
template <size_t Count>
class FeatureList {
 public:
  template <class... Numbers>
  void add(Numbers... numbers) {
    hashes_.at(size_) = hash_of_numbers(size_, numbers...);
    ++size_;
  }
  operator std::span<const Hash>() const { return {hashes_.data(), size_}; }

 private:
  std::array<Hash, Count> hashes_{};
  size_t size_ = 0;
};

}  // namespace paramatch::learning::completion
