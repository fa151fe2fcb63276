#include "learning/ranking/consensus.h"

#include "distance/edit_distance.h"

namespace paramatch::learning {
namespace {

constexpr float kShareTemperature = 3;
constexpr float kLeastShare = 0.01F;
constexpr float kLeastShareForAllSamples = 0.1F;
constexpr float kNoOthers = -100;

}  // namespace

BySample BySample::operator-(const BySample& other) const {
  BySample result = *this;
  for (size_t k = 0; k < size(); ++k) result[k] -= other[k];
  return result;
}

BySample BySample::negatives() const {
  BySample result = *this;
  for (float& figure : result) figure = figure < 0;
  return result;
}

Consensus::Consensus(std::vector<Hypothesis> all, int plain_match)
    : hypotheses(std::move(all)), plain(plain_match) {
  const float top = std::ranges::max_element(hypotheses, {}, &Hypothesis::score)->score;
  for (const Hypothesis& hypothesis : hypotheses) {
    shares_.push_back(std::exp((hypothesis.score - top) / kShareTemperature) + kLeastShare);
  }
  const float total = std::accumulate(shares_.begin(), shares_.end(), 0.0F);
  for (size_t match = 0; match < hypotheses.size(); ++match) {
    shares_[match] /= total;
    const std::vector<Sequence>& own = hypotheses[match].samples;
    const size_t used = shares_[match] > kLeastShareForAllSamples ? own.size() : 1;
    for (size_t k = 0; k < used; ++k) {
      auto sample = std::ranges::find(samples_, own[k], &Sample::words);
      if (sample == samples_.end()) {
        sample = samples_.insert(sample, {own[k], std::vector<float>(hypotheses.size())});
      }
      sample->weights[match] += 1 / static_cast<float>(used);
      sample->weight += shares_[match] / static_cast<float>(used);
    }
  }
  for (const Hypothesis& hypothesis : hypotheses)
    best_distances_.push_back(distances(hypothesis.samples[0]));
}

BySample Consensus::distances(const Sequence& words) const {
  return by_sample(
      [&](const Sequence& sample) { return static_cast<float>(edit_distance(words, sample)); });
}

Means Consensus::means(const BySample& figures, int match) const {
  float all = 0, own = 0;
  for (size_t k = 0; k < figures.size(); ++k) {
    all += samples_[k].weight * figures[k];
    own += samples_[k].weights[match] * figures[k];
  }
  const float share = shares_[match];
  return {all, own, hypotheses.size() > 1 ? (all - share * own) / (1 - share) : kNoOthers};
}

}  // namespace paramatch::learning
