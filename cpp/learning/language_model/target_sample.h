// Enough of a memory's targets to show how its frequent words behave.
#pragma once

#include <cmath>

#include "learning/corpus/bitext.h"

namespace paramatch::learning {

struct TargetSample {
  static constexpr size_t kMostTokens = 1'500'000;

  TargetSample(const Bitext& whole, const UnitNumbers& among)
      : bitext(whole), units(whole.sample(among, kMostTokens)), counts(whole.vocabulary.size()) {
    for (const uint32_t unit : units) {
      for (const CorpusToken& token : bitext.target(unit)) ++counts[token.word], ++tokens;
    }
  }

  // Whether the word is at least one token in so many.
  bool is_one_in(float interval, WordId word) const { return counts[word] * interval >= tokens; }

  const Bitext& bitext;
  UnitNumbers units;
  std::vector<float> counts;  // of each word
  float tokens = 0;
};

// The logarithm of how much rarer something is than chance would have it, or else 0.
inline float log_shortfall(float seen, float expected) {
  return seen < expected ? std::log((seen + 0.5F) / (expected + 0.5F)) : 0;
}

}  // namespace paramatch::learning
