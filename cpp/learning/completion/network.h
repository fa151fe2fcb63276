// A small feed-forward network that scores each candidate for the next word. A softmax over the
// candidates makes the scores chances. Unlike a forest, it can go on learning from shipped weights.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "learning/support/workers.h"

namespace paramatch::learning::completion {

constexpr int kInputs = 88;
using Inputs = std::array<float, kInputs>;

// The candidates for one word, and which of them was typed.
struct Choice {
  std::vector<Inputs> candidates;
  int right = 0;
};

class Network {
 public:
  static constexpr int kFirstLayer = 48, kSecondLayer = 16;
  // Each layer's rows, one for each of its inputs and then one of biases.
  static constexpr int kWeights =
      (kInputs + 1) * kFirstLayer + (kFirstLayer + 1) * kSecondLayer + kSecondLayer;

  Network();  // with the shipped weights
  explicit Network(std::vector<float> weights);
  static Network random();

  const std::vector<float>& weights() const { return weights_; }
  std::vector<float> chances(std::span<const Inputs> candidates) const;
  // Adds the gradient of the choice's cross-entropy, and returns that.
  float add_gradient(const Choice& choice, std::vector<float>& gradient) const;
  // Adam (Kingma and Ba 2015), at a rate that falls to nothing.
  void train(const std::vector<Choice>& choices, int epochs, float rate, const Workers& workers);

  template <class Archive>
  void fields(Archive& archive) {
    archive(weights_);
    if (weights_.size() != kWeights) *this = Network();
  }

 private:
  struct Activations {
    std::array<float, kFirstLayer> first;
    std::array<float, kSecondLayer> second;
  };

  float score(const Inputs& inputs, Activations& activations) const;

  std::vector<float> weights_;
};

}  // namespace paramatch::learning::completion
