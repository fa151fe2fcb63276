#include "learning/training/tuning.h"

#include "distance/edit_distance.h"
#include "learning/repair/compared_request.h"

namespace paramatch::learning {
namespace {

constexpr size_t kMatches = 3, kMostSegments = 1500;
constexpr int kDraws = 10, kSteps = 60;
constexpr float kTemperature = 1.5F, kRate = 0.03F;
constexpr float kPull = 25;  // the edits, over all segments, that a weight must save to move by 1

struct DrawnPath {
  Features features;
  float edits;
};
using DrawnPaths = std::vector<DrawnPath>;

DrawnPaths draw_paths(const HeldOutSegment& segment, const Features& weights) {
  DrawnPaths drawn;
  ComparedRequest own(segment.request, kMatches, *segment.rest, weights);
  const Sequence reference = segment.reference();
  for (const Comparison& comparison : own.comparisons) {
    if (!can_be_decoded(comparison, own.query)) continue;
    const Options options(own.query, comparison);
    const Decoder decoder(own.query, options);
    std::vector<Path> seen;
    for (int draw = 0; draw < kDraws && decoder.finished(); ++draw) {
      const Path path = decoder.sample(draw ? kTemperature : 0, scramble(draw));
      if (std::ranges::find(seen, path) != seen.end()) continue;
      seen.push_back(path);
      const Features features = decoder.total(path);
      if (std::ranges::find(drawn, features, &DrawnPath::features) != drawn.end()) continue;
      drawn.push_back({features, static_cast<float>(edit_distance(identities(path), reference))});
    }
  }
  return drawn;
}

// How the expected edits of one segment change with each weight.
Features gradient_of(const DrawnPaths& drawn, const Features& weights) {
  Features gradient;
  if (drawn.size() < 2) return gradient;
  std::vector<float> chances;
  for (const DrawnPath& path : drawn) chances.push_back(path.features.dot(weights));
  const float top = std::ranges::max(chances);
  float total = 0, expected = 0;
  for (size_t k = 0; k < chances.size(); ++k) {
    total += chances[k] = std::exp(std::max(-30.0F, chances[k] - top));
    expected += chances[k] * drawn[k].edits;
  }
  for (size_t k = 0; k < chances.size(); ++k) {
    const float factor = chances[k] / total * (drawn[k].edits - expected / total);
    for (int f = 0; f < kFeatureCount; ++f) gradient[f] += factor * drawn[k].features[f];
  }
  return gradient;
}

// Adam (Kingma and Ba 2015).
void descend(const std::vector<DrawnPaths>& pools, Features& weights, const Workers& workers) {
  const Features defaults = default_weights();
  std::vector<Features> gradients(pools.size());
  Features mean, square;
  for (int step = 1; step <= kSteps; ++step) {
    workers.each(pools.size(),
                 [&](size_t k, int) { gradients[k] = gradient_of(pools[k], weights); });
    Features gradient;
    for (const Features& own : gradients) gradient += own;
    for (int f = 0; f < kFeatureCount; ++f) {
      gradient[f] += 2 * kPull * (weights[f] - defaults[f]);
      mean[f] += 0.2F * (gradient[f] - mean[f]);
      square[f] += (gradient[f] * gradient[f] - square[f]) / static_cast<float>(std::min(step, 30));
      weights[f] -= kRate * mean[f] / (std::sqrt(square[f]) + 1e-3F);
    }
  }
}

}  // namespace

Features tune(const std::vector<HeldOutSegment>& segments, const Workers& workers) {
  Features weights = default_weights();
  const size_t step = (segments.size() + kMostSegments - 1) / kMostSegments;
  std::vector<DrawnPaths> pools(segments.size() / step);
  workers.each("tuning repairs", pools.size(), 0, 1,
               [&](size_t k, int) { pools[k] = draw_paths(segments[k * step], weights); });
  descend(pools, weights, workers);
  return weights;
}

}  // namespace paramatch::learning
