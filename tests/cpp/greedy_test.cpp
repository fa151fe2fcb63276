// The worked examples of Gupta (2015), section 3.1.
#include "distance/greedy.h"

#include "fixtures.h"

namespace paramatch {
namespace {

class Paper : public testing::Test {
 protected:
  TestIndex index;
  const std::vector<Token> stored =
      index.tokens_of(split("the period laid down in article 4(3) of decision 468"));
  const RuleSet rules =
      index.rule_set({{{"period"}, {"duration"}},
                      {{"period"}, {"time"}},
                      {split("laid down in article"), split("referred to in article")},
                      {split("laid down in article"), split("provided for by article")}});
  const std::vector<TokenParaphrases> paraphrases = stored_paraphrases(rules, stored, {});
};

TEST_F(Paper, Table1StoresReducedParaphrasesWithTheirFirstToken) {
  using Listed = std::vector<std::pair<std::uint32_t, std::vector<WordId>>>;
  auto listed = [](const std::vector<StoredParaphrase>& some) {
    Listed list;
    for (const auto& paraphrase : some) list.emplace_back(paraphrase.LS, paraphrase.TP);
    return list;
  };
  auto ids = [&](const char* text) { return index.ids_of(split(text)); };
  for (std::size_t j = 0; j < stored.size(); ++j) {
    EXPECT_EQ(listed(paraphrases[j].one_word),
              j == 1 ? (Listed{{1, ids("duration")}, {1, ids("time")}}) : Listed());
    EXPECT_EQ(listed(paraphrases[j].longer),
              j == 2 ? (Listed{{2, ids("referred to")}, {3, ids("provided for by")}}) : Listed());
  }
}

TEST_F(Paper, Table2HasTheseColumns) {
  std::vector<DistanceColumn> columns;
  align_greedily(stored, index.tokens_of(split("the period referred to in")), paraphrases,
                 &columns);
  columns.resize(11);
  EXPECT_EQ(columns, (std::vector<DistanceColumn>{{1, 0, 1, 2, 3, 4},     // the
                                                  {2, 1, 0, 1, 2, 3},     // period
                                                  {3, 2, 1, 1, 2, 3},     // laid
                                                  {4, 3, 2, 2, 2, 3},     // down
                                                  {5, 4, 3, 3, 3, 2},     // in
                                                  {3, 2, 1, 0, 1, 2},     // referred
                                                  {4, 3, 2, 1, 0, 1},     // to
                                                  {3, 2, 1, 1, 2, 3},     // provided
                                                  {4, 3, 2, 2, 2, 3},     // for
                                                  {5, 4, 3, 3, 3, 3},     // by
                                                  {5, 4, 3, 2, 1, 0}}));  // in
}

TEST(Greedy, LiftsThePapersExampleFrom57PercentToAFullMatch) {
  TestIndex index;
  index.change({{1, split("the period laid down in article 4(3)")}});
  index.set_rules(index.rule_set({{split("the period"), split("the duration")},
                                  {split("laid down in article"), split("set forth in article")}}));
  for (bool greedy : {true, false}) {
    SearchOptions options = top(5, 0.5);
    options.greedy = greedy;
    auto hits = index.search("the duration set forth in article 4(3)", options);
    ASSERT_EQ(hits.size(), 1u);
    EXPECT_EQ(hits[0].plain_score, 57);
    EXPECT_EQ(hits[0].similarity, 1.0);
    options.rules.single_words = true;
    EXPECT_EQ(index.search("the duration set forth in article 4(3)", options)[0].similarity,
              5. / 7);
  }
}

TEST(Greedy, FiltersDropWhatExactSearchFinds) {
  TestIndex index;
  index.change({{1, split("a b c d e f g h i j")},
                {2, split("a b c d e f x x x x")},    // outside the beam of the best one
                {3, split("a b c d y y y y y y")}});  // under 49% without paraphrases
  index.set_rules(index.rule_set(
      {{split("x x x x"), split("g h i j")}, {split("y y y y y y"), split("e f g h i j")}}));
  SearchOptions options = top(5, 0.5);
  EXPECT_EQ(index.search("a b c d e f g h i j", options).size(), 3u);
  options.greedy = true;
  EXPECT_EQ(index.search("a b c d e f g h i j", options).size(), 1u);
}

TEST(Greedy, IsLevenshteinWithoutRulesAndCoversBothSidesWithThem) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    Random random(seed);
    TestIndex index;
    const auto rules = random.rules(seed % 4 < 2 ? 0 : 8);
    const Words stored = random.words(0, 12), query = random.variant(stored, rules);
    const auto tokens = index.tokens_of(stored);
    const Alignment alignment = align_greedily(
        tokens, index.tokens_of(query), stored_paraphrases(index.rule_set(rules), tokens, {}));
    if (rules.empty()) {
      ASSERT_EQ(alignment.similarity.value(), naive::similarity(stored, query, {})) << seed;
    }
    std::uint32_t j = 0, i = 0;
    for (const Link& link : alignment.links) {
      ASSERT_EQ(std::exchange(j, link.stored.end), link.stored.begin) << seed;
      ASSERT_EQ(std::exchange(i, link.query.end), link.query.begin) << seed;
    }
    ASSERT_EQ(std::pair(j, i), std::pair(narrow(stored.size()), narrow(query.size()))) << seed;
  }
}

}  // namespace
}  // namespace paramatch
