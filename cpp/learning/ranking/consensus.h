// The hypotheses of one query's matches, side by side. Any wording is weighed against what they
// all suggest, as in minimum Bayes risk decoding (Kumar and Byrne 2004).
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// Weighted means over the samples of all matches, of one match, and of all the others.
struct Means {
  float all, own, others;
};

// A figure for each distinct sample.
struct BySample : std::vector<float> {
  BySample operator-(const BySample& other) const;
  BySample negatives() const;  // 1 for those below 0
};

class Consensus {
 public:
  // `plain` is the match that plain similarity puts first, which others have to beat.
  Consensus(std::vector<Hypothesis> hypotheses, int plain);

  template <class Figure>
  BySample by_sample(Figure figure) const {
    BySample result;
    result.reserve(samples_.size());
    for (const Sample& sample : samples_) result.push_back(figure(sample.words));
    return result;
  }
  BySample distances(const Sequence& words) const;
  // Those of a match's best path.
  const BySample& best_distances(int match) const { return best_distances_[match]; }
  Means means(const BySample& figures, int match) const;
  // Of a match in the weight of all samples.
  float share(int match) const { return shares_[match]; }
  int favourite() const {
    return static_cast<int>(std::ranges::max_element(shares_) - shares_.begin());
  }

  std::vector<Hypothesis> hypotheses;
  int plain;

 private:
  struct Sample {
    Sequence words;
    std::vector<float> weights;  // that each match gives it, adding up to 1 for each
    float weight = 0;
  };

  std::vector<Sample> samples_;
  std::vector<float> shares_;
  std::vector<BySample> best_distances_;
};

}  // namespace paramatch::learning
