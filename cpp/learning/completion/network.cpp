#include "learning/completion/network.h"

#include <cmath>
#include <numeric>
#include <stdexcept>

#include "learning/support/softmax.h"
#include "support/hash.h"

namespace paramatch::learning::completion {
namespace {

constexpr int kSecondStart = (kInputs + 1) * Network::kFirstLayer;
constexpr int kOutputStart = Network::kWeights - Network::kSecondLayer;
constexpr size_t kBatch = 24;
constexpr float kNegligibleError = 2e-3F, kWeightDecay = 0.01F;

constexpr int16_t kShippedThousandths[Network::kWeights] = {
#include "learning/completion/shipped_weights.inc"
};

// A layer of rectified units.
template <size_t In, size_t Out>
void forward(const std::array<float, In>& in, const float* weights, std::array<float, Out>& out) {
  std::array<float, Out> sums;
  std::copy_n(weights + In * Out, Out, sums.begin());
  for (size_t i = 0; i < In; ++i, weights += Out) {
    if (in[i] == 0) continue;
    for (size_t o = 0; o < Out; ++o) sums[o] += in[i] * weights[o];
  }
  for (size_t o = 0; o < Out; ++o) out[o] = std::max(sums[o], 0.0F);
}

template <size_t In, size_t Out>
void add_layer_gradient(const std::array<float, In>& in, const std::array<float, Out> errors,
                        float* gradient) {
  for (size_t i = 0; i <= In; ++i, gradient += Out) {
    const float input = i < In ? in[i] : 1;
    if (input == 0) continue;
    for (size_t o = 0; o < Out; ++o) gradient[o] += input * errors[o];
  }
}

}  // namespace

Network::Network() {
  for (const int16_t weight : kShippedThousandths) weights_.push_back(0.001F * weight);
}

Network::Network(std::vector<float> weights) : weights_(std::move(weights)) {
  if (weights_.size() != kWeights) throw std::invalid_argument("the wrong number of weights");
}

Network Network::random() {
  std::vector<float> weights(kWeights);
  for (int k = 0; k < kWeights; ++k)
    weights[k] = 0.3F * (static_cast<float>(scramble(k + 1) % 2001) / 1000 - 1);
  return Network(std::move(weights));
}

float Network::score(const Inputs& inputs, Activations& activations) const {
  forward(inputs, weights_.data(), activations.first);
  forward(activations.first, &weights_[kSecondStart], activations.second);
  return std::inner_product(activations.second.begin(), activations.second.end(),
                            &weights_[kOutputStart], 0.0F);
}

std::vector<float> Network::chances(std::span<const Inputs> candidates) const {
  std::vector<float> scores;
  Activations activations;
  for (const Inputs& inputs : candidates) scores.push_back(score(inputs, activations));
  softmax(scores);
  return scores;
}

float Network::add_gradient(const Choice& choice, std::vector<float>& gradient) const {
  std::vector<Activations> all(choice.candidates.size());
  std::vector<float> errors(all.size());
  for (size_t k = 0; k < all.size(); ++k) errors[k] = score(choice.candidates[k], all[k]);
  softmax(errors);
  const float loss = -std::log(errors[choice.right] + 1e-12F);
  // The errors must sum to nothing, or the weights of what all candidates share would drift.
  errors[choice.right] = 0;
  for (float& error : errors) error = error < kNegligibleError ? 0 : error;
  errors[choice.right] = -std::accumulate(errors.begin(), errors.end(), 0.0F);
  for (size_t k = 0; k < all.size(); ++k) {
    if (errors[k] == 0) continue;
    Activations blame{};
    for (int o = 0; o < kSecondLayer; ++o) {
      gradient[kOutputStart + o] += errors[k] * all[k].second[o];
      if (all[k].second[o] > 0) blame.second[o] = errors[k] * weights_[kOutputStart + o];
    }
    for (int i = 0; i < kFirstLayer; ++i) {
      if (all[k].first[i] == 0) continue;
      blame.first[i] = std::inner_product(blame.second.begin(), blame.second.end(),
                                          &weights_[kSecondStart + i * kSecondLayer], 0.0F);
    }
    add_layer_gradient(all[k].first, blame.second, &gradient[kSecondStart]);
    add_layer_gradient(choice.candidates[k], blame.first, gradient.data());
  }
  return loss;
}

void Network::train(const std::vector<Choice>& choices, int epochs, float rate,
                    const Workers& workers) {
  std::vector<float> gradient(kWeights), mean(kWeights), square(kWeights);
  std::vector<size_t> order(choices.size());
  std::iota(order.begin(), order.end(), 0);
  const size_t all = epochs * order.size();
  float steps = 0;
  for (size_t done = 0; done < all; ++done) {
    if (done % 4096 == 0) workers.report("training the prediction", done, all);
    const size_t place = done % order.size();
    std::swap(order[place], order[place + scramble(done + 1) % (order.size() - place)]);
    add_gradient(choices[order[place]], gradient);
    if ((done + 1) % kBatch) continue;
    ++steps;
    const float step = rate * (1 - static_cast<float>(done) / static_cast<float>(all)) *
                       std::min(1.0F, steps / 50) * std::sqrt(1 - std::pow(0.998F, steps));
    for (int k = 0; k < kWeights; ++k) {
      // The constants keep the means of an idle weight from becoming subnormal, which is slow.
      mean[k] = 0.9F * mean[k] + 0.1F * gradient[k] + 1e-20F;
      square[k] = 0.998F * square[k] + 0.002F * gradient[k] * gradient[k] + 1e-8F;
      weights_[k] -= step * (mean[k] / std::sqrt(square[k]) + kWeightDecay * weights_[k]);
      gradient[k] = 0;
    }
  }
}

}  // namespace paramatch::learning::completion
