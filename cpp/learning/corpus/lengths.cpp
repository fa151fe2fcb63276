#include "learning/corpus/lengths.h"

#include <cmath>

namespace paramatch::learning {
namespace {

constexpr size_t kSampledTokens = 200'000;
constexpr float kWeightOfOther = 2;  // a mark or a value

// A count of tokens varies with the share of long words, such as katakana, and a count of letters
// varies the other way. The root of a word's letters lies between.
float weight_of_word(TextView word) { return std::sqrt(static_cast<float>(word.size())); }

}  // namespace

Lengths::Lengths(const Bitext& bitext, const UnitNumbers& units) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  const UnitNumbers sample = bitext.sample(units, kSampledTokens);
  float tokens = 1;
  for (const uint32_t unit : sample) tokens += static_cast<float>(bitext.target(unit).size);
  for (const Side side : {kSource, kTarget}) {
    float weight = 1;
    for (const uint32_t unit : sample) {
      for (const CorpusToken& token : bitext.side(side, unit)) {
        weight += vocabulary.is_word(token.word) ? weight_of_word(vocabulary.spelling(token.word))
                                                 : kWeightOfOther;
      }
    }
    scales_[side] = tokens / weight;
  }
}

float Lengths::of(const Segment& text, Side side) const {
  float weight = 0;
  for (int at = 0; at < text.size(); ++at)
    weight +=
        text.parts[at].kind == Kind::kWord ? weight_of_word(text.spelling(at)) : kWeightOfOther;
  return scales_[side] * weight;
}

}  // namespace paramatch::learning
