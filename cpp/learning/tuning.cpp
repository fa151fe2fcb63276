// Minimum risk training (Smith and Eisner 2006) over paths drawn from the decoder.
#include <algorithm>

#include "training.h"

namespace paramatch::learning {
namespace {

constexpr size_t kMostExercises = 3000, kMatches = 3;
constexpr int kRounds = 3, kDraws = 10, kSteps = 60;
constexpr float kTemperature = 1.5F, kRate = 0.03F;
constexpr float kPull = 4;  // the edits, over all exercises, that a weight must save to move by 1

struct Attempt {
  Scores scores;
  float edits;
};
using Attempts = std::vector<Attempt>;

void attempt(const Exercise& exercise, const Scores& weights, int round, Attempts& attempts) {
  Case own(exercise.request, kMatches, *exercise.knowledge, weights);
  const Sequence answer = answer_of(exercise);
  for (const Comparison& comparison : own.comparisons) {
    if (!comparison.pair.aligned || own.query.segment.size() > kMaxTokens) continue;
    const Choices choices(own.query, comparison);
    const Decoder decoder(own.query, choices);
    std::vector<Path> seen;
    for (int draw = 0; draw < kDraws && decoder.finished(); ++draw) {
      const Path path = decoder.sample(draw ? kTemperature : 0, combine(round, draw));
      if (std::ranges::find(seen, path) != seen.end()) continue;
      seen.push_back(path);
      const Scores scores = decoder.total(path);
      if (std::ranges::find(attempts, scores, &Attempt::scores) != attempts.end()) continue;
      attempts.push_back({scores, static_cast<float>(edit_distance(identities(path), answer))});
    }
  }
}

// How the expected edits of one exercise change with each weight.
Scores slope_of(const Attempts& attempts, const Scores& weights) {
  Scores slope;
  if (attempts.size() < 2) return slope;
  std::vector<float> chances;
  for (const Attempt& attempt : attempts) chances.push_back(attempt.scores.dot(weights));
  const float top = std::ranges::max(chances);
  float total = 0, expected = 0;
  for (size_t k = 0; k < chances.size(); ++k) {
    total += chances[k] = std::exp(std::max(-30.0F, chances[k] - top));
    expected += chances[k] * attempts[k].edits;
  }
  for (size_t k = 0; k < chances.size(); ++k) {
    const float factor = chances[k] / total * (attempts[k].edits - expected / total);
    for (int f = 0; f < kFeatures; ++f) slope[f] += factor * attempts[k].scores[f];
  }
  return slope;
}

// Adam (Kingma and Ba 2015).
void descend(const std::vector<Attempts>& pools, Scores& weights, const Workers& workers) {
  const Scores usual = usual_weights();
  std::vector<Scores> slopes(pools.size());
  Scores mean, square;
  for (int step = 1; step <= kSteps; ++step) {
    workers.each(pools.size(), [&](size_t k, int) { slopes[k] = slope_of(pools[k], weights); });
    Scores slope;
    for (const Scores& own : slopes) slope += own;
    for (int f = 0; f < kFeatures; ++f) {
      slope[f] += 2 * kPull * (weights[f] - usual[f]);
      mean[f] += 0.2F * (slope[f] - mean[f]);
      square[f] += (slope[f] * slope[f] - square[f]) / static_cast<float>(std::min(step, 30));
      weights[f] -= kRate * mean[f] / (std::sqrt(square[f]) + 1e-3F);
    }
  }
}

}  // namespace

Scores tune(const std::vector<Exercise>& exercises, const Workers& workers) {
  Scores weights = usual_weights();
  std::vector<Attempts> pools(std::min(exercises.size(), kMostExercises));
  for (int round = 0; round < kRounds; ++round) {
    workers.each("tuning repairs", pools.size(), round, kRounds, [&](size_t k, int) {
      attempt(exercises[k * exercises.size() / pools.size()], weights, round, pools[k]);
    });
    descend(pools, weights, workers);
  }
  return weights;
}

}  // namespace paramatch::learning
