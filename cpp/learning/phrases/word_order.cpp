#include "learning/phrases/word_order.h"

#include <algorithm>

namespace paramatch::learning {

WordOrder::WordOrder(const Bitext& bitext, const UnitNumbers& units,
                     std::vector<uint8_t> may_compound, size_t most_pairs)
    : may_compound_(std::move(may_compound)) {
  constexpr size_t kMostTokens = 6'000'000;
  for (Habits& one : habits_) one.as_left = one.as_right = std::vector<Count>(may_compound_.size());
  for (const uint32_t unit : bitext.sample(units, kMostTokens)) {
    const Sentence source = bitext.source(unit);
    for (int at = 1; at < source.size; ++at) {
      const CorpusToken &left = source[at - 1], &right = source[at];
      if (!left.linked() || !right.linked() || left.first == right.first) continue;
      auto& [all, as_left, as_right] = habits_[may_be_compound(left.word, right.word)];
      for (Count* count : {&all, &as_left[left.word], &as_right[right.word],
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
  const Habits& habits = habits_[may_be_compound(left, right)];
  const float prior = habits.prior();
  const float joint = odds(habits.as_left[left].share(prior, 2)) *
                      odds(habits.as_right[right].share(prior, 2)) / odds(prior);
  const float chance = pairs_.get(pair_key(left, right)).share(joint / (1 + joint), 1.5F);
  return std::clamp(chance, 0.005F, 0.98F);
}

bool WordOrder::leads_its_noun(WordId left) const {
  constexpr float kMostInversions = 0.2F;
  return habits_[1].as_left[left].share(habits_[1].prior(), 2) < kMostInversions;
}

}  // namespace paramatch::learning
