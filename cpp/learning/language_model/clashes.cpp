#include "learning/language_model/clashes.h"

namespace paramatch::learning {

Clashes::Clashes(const TargetSample& sample) {
  constexpr float kFrequentInterval = 200;
  const auto is_frequent = [&](WordId word) { return sample.is_one_in(kFrequentInterval, word); };
  Table<float> seen;
  for (const uint32_t unit : sample.units) {
    const Sentence target = sample.bitext.target(unit);
    for (int at = 1; at < target.size; ++at) {
      if (is_frequent(target[at - 1].word) && is_frequent(target[at].word))
        ++seen[pair_key(target[at - 1].word, target[at].word)];
    }
  }
  std::vector<WordId> frequent;
  for (WordId word = kFirstWord; word < sample.counts.size(); ++word) {
    if (is_frequent(word)) frequent.push_back(word);
  }
  for (const WordId first : frequent) {
    for (const WordId second : frequent) {
      const float expected = sample.counts[first] * sample.counts[second] / sample.tokens;
      const float ratio = log_shortfall(seen.get(pair_key(first, second)), expected);
      if (ratio < kLogRatioOfDoubt && sample.bitext.vocabulary.is_word(first))
        ratios_[pair_key(first, second)] = ratio;
    }
  }
}

}  // namespace paramatch::learning
