#include "learning/language_model/clashes.h"

#include <cmath>

namespace paramatch::learning {
namespace {

constexpr size_t kMostTokensForClashes = 1'500'000;
constexpr float kFrequentInterval = 200;  // it is at least one token in so many

}  // namespace

Clashes::Clashes(const Bitext& bitext, const UnitNumbers& all_units) {
  const UnitNumbers units = bitext.sample(all_units, kMostTokensForClashes);
  std::vector<float> counts(bitext.vocabulary.size());
  float tokens = 0;
  for (const uint32_t unit : units) {
    for (const CorpusToken& token : bitext.target(unit)) ++counts[token.word], ++tokens;
  }
  const auto is_frequent = [&](WordId word) { return counts[word] * kFrequentInterval >= tokens; };
  Table<float> seen;
  for (const uint32_t unit : units) {
    const Sentence target = bitext.target(unit);
    for (int at = 1; at < target.size; ++at) {
      if (is_frequent(target[at - 1].word) && is_frequent(target[at].word))
        ++seen[pair_key(target[at - 1].word, target[at].word)];
    }
  }
  std::vector<WordId> frequent;
  for (WordId word = kFirstWord; word < counts.size(); ++word) {
    if (is_frequent(word)) frequent.push_back(word);
  }
  for (const WordId first : frequent) {
    for (const WordId second : frequent) {
      const float expected = counts[first] * counts[second] / tokens;
      const float ratio = std::log((seen.get(pair_key(first, second)) + 0.5F) / (expected + 0.5F));
      if (ratio < kLogRatioOfDoubt && bitext.vocabulary.is_word(first))
        ratios_[pair_key(first, second)] = ratio;
    }
  }
}

}  // namespace paramatch::learning
