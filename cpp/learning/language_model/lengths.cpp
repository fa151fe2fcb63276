#include "learning/language_model/lengths.h"

#include <cmath>

namespace paramatch::learning {
namespace {

constexpr float kWeightOfOther = 2;  // a mark or a value

// A count of tokens varies with the share of long words, such as katakana, and a count of letters
// varies the other way. The root of a word's letters lies between.
float weight_of_word(TextView word) { return std::sqrt(static_cast<float>(word.size())); }

}  // namespace

Lengths::Lengths(const TargetSample& sample) {
  const Vocabulary& vocabulary = sample.bitext.vocabulary;
  for (const Side side : {kSource, kTarget}) {
    double weight = 1;
    for (const uint32_t unit : sample.units) {
      for (const CorpusToken& token : sample.bitext.side(side, unit)) {
        weight += vocabulary.is_word(token.word) ? weight_of_word(vocabulary.spelling(token.word))
                                                 : kWeightOfOther;
      }
    }
    scales_[side] = static_cast<float>((sample.tokens + 1) / weight);
  }
}

float Lengths::of(const Segment& text, Range tokens, Side side) const {
  float weight = 0;
  for (int at = tokens.begin; at < tokens.end; ++at)
    weight +=
        text.parts[at].kind == Kind::kWord ? weight_of_word(text.spelling(at)) : kWeightOfOther;
  return scales_[side] * weight;
}

}  // namespace paramatch::learning
