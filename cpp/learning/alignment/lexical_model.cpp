#include "learning/alignment/lexical_model.h"

#include <cmath>
#include <numeric>

namespace paramatch::learning {
namespace {

Jumps initial_jumps() {
  Jumps jumps{};
  for (int jump = -kNearJump; jump <= kNearJump; ++jump) {
    jumps[jump + kNearJump] = 0.3F * std::pow(0.45F, static_cast<float>(std::abs(jump - 1)));
  }
  jumps.back() = 0.2F;
  return jumps;
}

}  // namespace

LexicalModel::LexicalModel(size_t stems) : jumps{initial_jumps(), initial_jumps()} {
  for (int side = 0; side < 2; ++side) {
    linked[side].resize(stems);
    unlinked[side].resize(stems);
  }
}

LexicalModel::LexicalModel(const Bitext& bitext, const UnitNumbers& units)
    : LexicalModel(bitext.vocabulary.stems()) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  associations = Associations(bitext, units);
  for (int side = 0; side < 2; ++side) {
    std::array<double, std::tuple_size_v<Jumps>> seen{};
    for (size_t k = 0; k < seen.size(); ++k) seen[k] = 200 * jumps[side][k];
    for (const uint32_t unit : units) {
      const Sentence other = bitext.side(1 - side, unit);
      int previous = -1;
      for (const CorpusToken& token : bitext.side(side, unit)) {
        const WordId stem = vocabulary.stem(token.word);
        if (!token.linked()) {
          ++unlinked[side][stem];
          ++all_unlinked[side];
          continue;
        }
        const int jump = token.first - previous;
        ++seen[std::abs(jump) > kNearJump ? seen.size() - 1 : jump + kNearJump];
        previous = token.last;
        for (const int end : {token.first, token.last}) {
          const WordId partner = vocabulary.stem(other[end].word);
          add(side ? partner : stem, side ? stem : partner, 0.25F);
        }
      }
    }
    const double total = std::accumulate(seen.begin(), seen.end(), 0.0);
    for (size_t k = 0; k < seen.size(); ++k) jumps[side][k] = static_cast<float>(seen[k] / total);
  }
}

void LexicalModel::add(WordId source, WordId target, float count) {
  joint[pair_key(source, target)] += count;
  linked[0][source] += count;
  linked[1][target] += count;
}

}  // namespace paramatch::learning
