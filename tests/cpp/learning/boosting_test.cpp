#include "learning/toy_memory.h"
#include "learning/training/shipped.h"

namespace paramatch::learning {
namespace {

Dataset interaction() {
  std::mt19937 random(7);
  Dataset data;
  for (int k = 0; k < 2000; ++k) {
    const Row row{float(random() % 10), std::log(float(1 + random() % 10)), float(random() % 10)};
    data.add(row, row[0] > 4 && row[1] > 1 ? 3.0F : 0.0F);
  }
  return data;
}

Forest grown(const Dataset& data) {
  return {data, std::vector<float>(data.size()), Forest::kSquared, 60, 0.2F, {}};
}

}  // namespace

TEST(Boosting, AForestLearnsAnInteraction) {
  const Forest forest = grown(interaction());
  EXPECT_NEAR(forest.predict(Row{8, 2, 1}.data()), 3, 0.2);
  EXPECT_NEAR(forest.predict(Row{8, 0, 1}.data()), 0, 0.2);
}

TEST(Boosting, InThousandthsItSendsEveryRowTheSameWay) {
  const Dataset data = interaction();
  const Forest forest = grown(data);
  const std::vector<int> numbers = forest.thousandths();
  std::span<const int> rest = numbers;
  const Forest again = Forest::from_thousandths(rest);
  EXPECT_TRUE(rest.empty());
  for (size_t at = 0; at < data.features.size(); at += data.width)
    ASSERT_NEAR(again.predict(&data.features[at]), forest.predict(&data.features[at]), 0.03);
}

TEST(Boosting, EachHalfKnowsOnlyItsOwnRows) {
  std::array<Dataset, 2> halves;
  for (int k = 0; k < 200; ++k) halves[k % 2].add(Row{float(k % 7)}, float(k % 2));
  const CrossFitForest chance({}, halves, Forest::kLogistic, {});
  EXPECT_LT(chance.predict({3}, Half::kFirst), 0.05F);
  EXPECT_GT(chance.predict({3}, Half::kSecond), 0.95F);
  EXPECT_NEAR(chance.predict({3}, Half::kBoth), 0.5F, 0.05F);
  EXPECT_TRUE(CrossFitForest(Forest(), {}, Forest::kLogistic, {}).empty());
}

TEST(Boosting, AMemoryCorrectsTheSharedForestAndKeepsWhatItCouldNotLearn) {
  // Its own rows lie all in one corner of the interaction, and are higher by one.
  std::array<Dataset, 2> halves;
  for (int k = 0; k < 1000; ++k) halves[k % 2].add(Row{0, 2, float(k % 10)}, 1);
  const CrossFitForest adapted(grown(interaction()), halves, Forest::kSquared, {});
  EXPECT_NEAR(adapted.predict({0, 2, 1}, Half::kBoth), 1, 0.1);
  EXPECT_NEAR(adapted.predict({8, 2, 1}, Half::kBoth), 8 + 3 + 1, 0.3);
}

TEST(Boosting, EveryForestShips) {
  for (const Forest& forest : shipped_forests()) EXPECT_FALSE(forest.empty());
}

}  // namespace paramatch::learning
