#include "learning/support/memo.h"

#include <thread>

#include "learning/repair/fluency.h"
#include "learning/toy_memory.h"

namespace paramatch::learning {

TEST(Memo, ACacheGivesEachKeyItsOwnAnswerHoweverSmallItIs) {
  std::mt19937 random(1);
  for (const size_t size : {0, 1, 7, 1000}) {
    Cache cache(size);
    for (int k = 0; k < 2000; ++k) {
      const uint64_t key = random() % 50;
      ASSERT_EQ(cache.get(key, [&] { return static_cast<float>(key); }), key);
      ASSERT_TRUE(cache.has(key));
    }
  }
}

TEST(Memo, WorksAnAnswerOutOnceUntilItIsFull) {
  const Memo<int> memo;
  int times = 0;
  const auto ask = [&](const Memo<int>& one) { return one.get(0, [&] { return ++times; }); };
  EXPECT_EQ(ask(memo), 1);
  EXPECT_EQ(ask(memo), 1);
  EXPECT_EQ(ask(Memo<int>(memo)), 2);
  for (size_t key = 1; key <= Memo<int>::kMostAnswers; ++key) memo.get(key, [] { return 0; });
  EXPECT_EQ(ask(memo), 3);
}

TEST(Threads, ShareAMemo) {
  const Memo<uint64_t> memo;
  const auto ask = [&] {
    for (uint64_t key = 0; key < 2000; ++key)
      EXPECT_EQ(memo.get(key, [&] { return 3 * key; }), 3 * key);
  };
  std::thread other(ask);
  ask();
  other.join();
}

TEST(Memo, CachedFluencyIsTheWeightedSumOfItsFeatures) {
  const Statistics& statistics = toy_statistics();
  const Vocabulary& vocabulary = statistics.vocabulary();
  const Features weights = default_weights();
  Fluency fluency(statistics, weights, 1);
  const Segment match(toy_units(1, 5)[0].target + U" inouï zèbre", kTarget, vocabulary);
  fluency.add_match(match, 1);
  std::mt19937 random(2);
  const auto any_word = [&] {
    return OutputWord::of(match, static_cast<int>(random() % match.size()));
  };
  Agreement::Scope cached, plain;
  for (int k = 0; k < 5000; ++k) {
    const WordId first = any_word().word, second = any_word().word;
    const OutputWord word = any_word();
    Features features;
    fluency.add_features(first, second, word, features);
    ASSERT_NEAR(fluency.score(first, second, word), features.dot(weights), 1e-3);
    ASSERT_EQ(fluency.agreement(cached, word.word), statistics.agreement.pass(plain, word.word));
  }
}

}  // namespace paramatch::learning
