#include "learning/phrases/word_order.h"

#include <algorithm>

namespace paramatch::learning {

WordOrder::WordOrder(const Bitext& bitext, const UnitNumbers& units, size_t most_pairs)
    : as_left_(bitext.vocabulary.size()), as_right_(as_left_) {
  constexpr size_t kMostTokens = 6'000'000;
  for (const uint32_t unit : bitext.sample(units, kMostTokens)) {
    const Sentence source = bitext.source(unit);
    for (int at = 1; at < source.size; ++at) {
      const CorpusToken &left = source[at - 1], &right = source[at];
      if (!left.linked() || !right.linked() || left.first == right.first) continue;
      for (Count* count : {&all_, &as_left_[left.word], &as_right_[right.word],
                           &pairs_[pair_key(left.word, right.word)]}) {
        count->inverted += right.first < left.first;
        ++count->seen;
      }
    }
  }
  if (pairs_.size() <= most_pairs) return;
  const Table<Count> every = std::exchange(pairs_, {});
  for (const uint64_t key : every.keys()) {
    if (const Count count = every.get(key); count.seen + count.inverted > 1) pairs_[key] = count;
  }
}

float WordOrder::inversion(WordId left, WordId right) const {
  const auto odds = [](float chance) { return chance / (1 - chance); };
  const float prior = all_.share(0.1F, 10);
  const float joint =
      odds(as_left_[left].share(prior, 2)) * odds(as_right_[right].share(prior, 2)) / odds(prior);
  const float chance = pairs_.get(pair_key(left, right)).share(joint / (1 + joint), 1.5F);
  return std::clamp(chance, 0.005F, 0.98F);
}

}  // namespace paramatch::learning
