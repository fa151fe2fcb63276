#include "learning/toy_memory.h"

namespace paramatch::learning {

TEST(Boosting, AForestLearnsAnInteraction) {
  std::mt19937 random(7);
  Dataset data;
  for (int k = 0; k < 2000; ++k) {
    const Row row{float(random() % 10), float(random() % 10), float(random() % 10)};
    data.add(row, row[0] > 4 && row[1] > 2 ? 3.0F : 0.0F);
  }
  const Forest forest(data, Forest::kSquared, 60, 0.2F, {});
  EXPECT_NEAR(forest.predict(Row{8, 8, 1}.data()), 3, 0.2);
  EXPECT_NEAR(forest.predict(Row{8, 1, 1}.data()), 0, 0.2);
}

TEST(Boosting, EachHalfKnowsOnlyItsOwnRows) {
  std::array<Dataset, 2> halves;
  for (int k = 0; k < 200; ++k) halves[k % 2].add(Row{float(k % 7)}, float(k % 2));
  const CrossFitForest chance(halves, Forest::kLogistic, {});
  EXPECT_LT(chance.predict({3}, Half::kFirst), 0.05F);
  EXPECT_GT(chance.predict({3}, Half::kSecond), 0.95F);
  EXPECT_NEAR(chance.predict({3}, Half::kBoth), 0.5F, 0.05F);
  EXPECT_TRUE(CrossFitForest({}, Forest::kLogistic, {}).empty());
}

}  // namespace paramatch::learning
