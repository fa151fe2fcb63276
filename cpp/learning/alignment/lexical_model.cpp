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

// The counts alone would make a term in reverse order dearer than linking its words wrongly.
Jumps jumps_from(const JumpCounts& seen) {
  constexpr double kPriorJumps = 200, kAddedToShortJump = 0.04;
  constexpr int kShortJump = 4;
  constexpr double kTotal = 1 + kAddedToShortJump * (2 * kShortJump + 1);
  const double all = std::accumulate(seen.begin(), seen.end(), kPriorJumps);
  Jumps jumps = initial_jumps();
  for (int k = 0; k < length(jumps); ++k) {
    const double added = std::abs(k - kNearJump) <= kShortJump ? kAddedToShortJump : 0;
    jumps[k] = static_cast<float>(((seen[k] + kPriorJumps * jumps[k]) / all + added) / kTotal);
  }
  return jumps;
}

LexicalModel::LexicalModel(size_t stems) : jumps{initial_jumps(), initial_jumps()} {
  for (int side = 0; side < 2; ++side) {
    linked[side].resize(stems);
    unlinked[side].resize(stems);
  }
}

LexicalModel::LexicalModel(const Bitext& bitext, const UnitNumbers& units)
    : LexicalModel(bitext.vocabulary.stems()) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  for (int side = 0; side < 2; ++side) {
    JumpCounts seen{};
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
        ++seen[kind_of_jump(token.first - previous)];
        previous = token.last;
        // Each side counts half of a link, but one that is the only link of both is counted once.
        const CorpusToken& partner = other[token.first];
        if (token.first == token.last && partner.first == partner.last) {
          if (side == kSource) add(stem, vocabulary.stem(partner.word), 1);
          continue;
        }
        for (const int end : {token.first, token.last}) {
          const WordId linked_stem = vocabulary.stem(other[end].word);
          add(side ? linked_stem : stem, side ? stem : linked_stem, 0.25F);
        }
      }
    }
    jumps[side] = jumps_from(seen);
  }
}

void LexicalModel::add(WordId source, WordId target, float count) {
  joint[pair_key(source, target)] += count;
  linked[0][source] += count;
  linked[1][target] += count;
}

}  // namespace paramatch::learning
