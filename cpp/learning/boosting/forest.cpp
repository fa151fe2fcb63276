#include "learning/boosting/forest.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "support/hash.h"

namespace paramatch::learning {
namespace {

constexpr int kBins = 32;
constexpr float kRidge = 20;       // pulls the leaves of few rows towards zero
constexpr float kLeastWeight = 5;  // of a leaf, in second derivatives

struct Sums {
  float gradient = 0, weight = 0;

  float worth() const { return gradient * gradient / (weight + kRidge); }
};

// The features as quantile numbers, row by row.
struct Binned {
  size_t width;
  std::vector<std::vector<float>> edges;
  std::vector<uint8_t> bins;

  Binned(const Dataset& examples, const Workers& workers)
      : width(examples.width), edges(width), bins(examples.features.size()) {
    const size_t step = examples.size() / 20'000 + 1;
    for (size_t feature = 0; feature < width; ++feature) {
      std::vector<float> values;
      for (size_t row = 0; row < examples.size(); row += step) {
        values.push_back(examples.features[row * width + feature]);
      }
      std::sort(values.begin(), values.end());
      std::vector<float>& cuts = edges[feature];
      for (size_t bin = 1; bin < kBins; ++bin) cuts.push_back(values[bin * values.size() / kBins]);
      cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    }
    workers.each(examples.size(), [&](size_t row, int) {
      for (size_t feature = 0; feature < width; ++feature) {
        const auto& cuts = edges[feature];
        const float value = examples.features[row * width + feature];
        bins[row * width + feature] =
            static_cast<uint8_t>(std::lower_bound(cuts.begin(), cuts.end(), value) - cuts.begin());
      }
    });
  }
};

struct Split {
  size_t feature = 0;
  int bin = kBins;  // rows above it go right
};

Split best_split(const Binned& data, const Sums* histogram, uint64_t seed) {
  Split best;
  float best_gain = 0;
  for (size_t feature = 0; feature < data.width; ++feature, histogram += kBins) {
    if (scramble(seed + feature) % 4 == 0) continue;
    Sums all, left;
    for (int bin = 0; bin < kBins; ++bin) {
      all.gradient += histogram[bin].gradient;
      all.weight += histogram[bin].weight;
    }
    for (int bin = 0; bin < length(data.edges[feature]); ++bin) {
      left.gradient += histogram[bin].gradient;
      left.weight += histogram[bin].weight;
      const Sums right{all.gradient - left.gradient, all.weight - left.weight};
      const float gain = left.worth() + right.worth() - all.worth();
      if (gain > best_gain && std::min(left.weight, right.weight) >= kLeastWeight) {
        best_gain = gain;
        best = {feature, bin};
      }
    }
  }
  return best;
}

// Chooses the splits on half of the rows. `nodes` ends as each row's leaf.
Forest::Tree grow(const Binned& data, const std::vector<Sums>& rows, float rate, uint64_t seed,
                  std::vector<uint8_t>& nodes) {
  Forest::Tree tree{};
  nodes.assign(rows.size(), 1);
  std::vector<uint32_t> drawn;
  for (uint32_t row = 0; row < rows.size(); ++row) {
    if (scramble(seed + row) & 1) drawn.push_back(row);
  }
  const size_t stride = data.width * kBins;
  for (int level = 1; level < Forest::kLeaves; level *= 2) {
    std::vector<Sums> histograms(level * stride);
    for (const uint32_t row : drawn) {
      Sums* histogram = &histograms[(nodes[row] - level) * stride];
      const uint8_t* bins = &data.bins[row * data.width];
      const Sums sums = rows[row];
      for (size_t feature = 0; feature < data.width; ++feature, histogram += kBins) {
        histogram[bins[feature]].gradient += sums.gradient;
        histogram[bins[feature]].weight += sums.weight;
      }
    }
    Split splits[Forest::kLeaves];
    for (int node = level; node < 2 * level; ++node) {
      const Split split = splits[node] =
          best_split(data, &histograms[(node - level) * stride], scramble(seed + node));
      tree.features[node] = static_cast<uint8_t>(split.feature);
      tree.thresholds[node] = split.bin == kBins ? std::numeric_limits<float>::max()
                                                 : data.edges[split.feature][split.bin];
    }
    for (size_t row = 0; row < rows.size(); ++row) {
      const Split& split = splits[nodes[row]];
      const bool right = data.bins[row * data.width + split.feature] > split.bin;
      nodes[row] = static_cast<uint8_t>(2 * nodes[row] + right);
    }
  }
  Sums leaves[Forest::kLeaves];
  for (size_t row = 0; row < rows.size(); ++row) {
    nodes[row] -= Forest::kLeaves;
    leaves[nodes[row]].gradient += rows[row].gradient;
    leaves[nodes[row]].weight += rows[row].weight;
  }
  for (int leaf = 0; leaf < Forest::kLeaves; ++leaf) {
    tree.leaves[leaf] = rate * leaves[leaf].gradient / (leaves[leaf].weight + kRidge);
  }
  return tree;
}

}  // namespace

void Dataset::append(const Dataset& other) {
  width = std::max(width, other.width);
  features.insert(features.end(), other.features.begin(), other.features.end());
  labels.insert(labels.end(), other.labels.begin(), other.labels.end());
}

Forest::Forest(const Dataset& examples, std::vector<float> predictions, Loss loss, int trees,
               float rate, const Workers& workers) {
  if (examples.size() == 0) return;
  const auto guess_at = [&](size_t row) {
    return loss == kSquared ? predictions[row] : 1 / (1 + std::exp(-predictions[row]));
  };
  const auto count = static_cast<double>(examples.size());
  const auto level = [&](double sum) {
    return loss == kSquared ? sum / (count + kRidge) : std::log((sum + 1) / (count - sum + 1));
  };
  double labels = 0, guesses = 0;
  for (size_t row = 0; row < examples.size(); ++row)
    labels += examples.labels[row], guesses += guess_at(row);
  base_ = static_cast<float>(level(labels) - level(guesses));
  for (float& prediction : predictions) prediction += base_;
  const Binned data(examples, workers);
  std::vector<Sums> rows(examples.size());
  std::vector<uint8_t> leaves;
  for (int round = 0; round < trees; ++round) {
    for (size_t row = 0; row < rows.size(); ++row) {
      const float guess = guess_at(row);
      rows[row] = {examples.labels[row] - guess, loss == kSquared ? 1 : guess * (1 - guess)};
    }
    trees_.push_back(grow(data, rows, rate, scramble(round + 1), leaves));
    for (size_t row = 0; row < rows.size(); ++row) {
      predictions[row] += trees_.back().leaves[leaves[row]];
    }
  }
}

std::vector<int> Forest::thousandths() const {
  const auto rounded = [](float value) { return static_cast<int>(std::lround(1000 * value)); };
  std::vector<int> numbers{length(trees_), rounded(base_)};
  for (const Tree& tree : trees_) {
    for (int node = 1; node < kLeaves; ++node) {
      // Upwards, since a threshold is a value that many rows have, and those go left.
      const double threshold = std::ceil(1000.0 * std::min(tree.thresholds[node], 1e6F));
      numbers.insert(numbers.end(), {tree.features[node], static_cast<int>(threshold)});
    }
    for (const float leaf : tree.leaves) numbers.push_back(rounded(leaf));
  }
  return numbers;
}

Forest Forest::from_thousandths(std::span<const int>& numbers) {
  const auto next = [&] { return std::exchange(numbers, numbers.subspan(1))[0]; };
  const auto fraction = [&] { return static_cast<float>(next() / 1000.0); };
  Forest forest;
  forest.trees_.resize(next());
  forest.base_ = fraction();
  for (Tree& tree : forest.trees_) {
    for (int node = 1; node < kLeaves; ++node) {
      tree.features[node] = static_cast<uint8_t>(next());
      tree.thresholds[node] = fraction();
    }
    for (float& leaf : tree.leaves) leaf = fraction();
  }
  return forest;
}

float Forest::predict(const float* features) const {
  float sum = base_;
  for (const Tree& tree : trees_) {
    int node = 1;
    for (int depth = 0; depth < kDepth; ++depth) {
      node = 2 * node + (features[tree.features[node]] > tree.thresholds[node]);
    }
    sum += tree.leaves[node - kLeaves];
  }
  return sum;
}

}  // namespace paramatch::learning
