#include "distance/coverage.h"
#include "distance/edit_distance.h"
#include "distance/pattern.h"
#include "distance/steps.h"
#include "fixtures.h"
#include "support/ordering.h"

namespace paramatch {
namespace {

constexpr std::size_t kWordCount = 100;

std::uint32_t naive_common_length(Tokens a, Tokens b) {
  std::vector<std::vector<std::uint32_t>> L(a.size() + 1, std::vector<std::uint32_t>(b.size() + 1));
  for (std::size_t j = 1; j <= a.size(); ++j) {
    for (std::size_t i = 1; i <= b.size(); ++i) {
      L[j][i] = std::max({L[j - 1][i], L[j][i - 1], L[j - 1][i - 1] + (a[j - 1] == b[i - 1])});
    }
  }
  return L[a.size()][b.size()];
}

TEST(EditDistance, AgreesWithTheNaiveDistanceForAnyIds) {
  const auto ids_of = [](const Words& words) {
    std::vector<std::uint32_t> ids;
    for (const std::string& word : words) ids.push_back(~narrow(std::stoul(word) << 24));
    return ids;
  };
  for (unsigned length = 0; length <= 135; length += length % 64 < 2 || length % 64 > 58 ? 1 : 5) {
    Random random(length);
    const Words a = random.words(length, length);
    for (const Words& b : {random.variant(a, {}), random.words(length, length + 9), Words()}) {
      const Similarity found{narrow(edit_distance(ids_of(a), ids_of(b))),
                             std::max(length, narrow(b.size()))};
      ASSERT_EQ(found.value(), naive::similarity(a, b, {})) << length;
    }
  }
}

TEST(Pattern, AgreesWithTheNaiveDistanceAtEveryLength) {
  TestIndex index;
  for (unsigned length = 0; length <= 200; length += length % 64 < 2 || length % 64 > 58 ? 1 : 5) {
    Random random(length);
    const Words query = random.words(length, length);
    const auto query_tokens = index.tokens_of(query);
    const Pattern pattern(query_tokens, kWordCount);
    const RuleSet none = index.rule_set({});
    const Coverage coverage(query_tokens, QueryRules(none, query_tokens, {}));
    for (const Words& stored : {random.variant(query, {}), random.words(0, 70), Words()}) {
      const auto tokens = index.tokens_of(stored);
      Similarity found{pattern.distance(tokens), std::max(length, narrow(tokens.size()))};
      ASSERT_EQ(found.value(), naive::similarity(stored, query, {})) << length;
      const std::vector<ShortToken> shorts(tokens.begin(), tokens.end());
      ASSERT_EQ(coverage.of(shorts).covered, naive_common_length(tokens, query_tokens)) << length;
    }
  }
}

void check_links(const Alignment& alignment, const Words& stored, const Words& query) {
  std::uint32_t j = 0, i = 0, edits = 0, length = 0;
  for (const Link& link : alignment.links) {
    ASSERT_EQ(std::exchange(j, link.stored.end), link.stored.begin);
    ASSERT_EQ(std::exchange(i, link.query.end), link.query.begin);
    if (link.kind == Link::kSame) {
      ASSERT_EQ(stored[link.stored.begin], query[link.query.begin]);
    }
    if (link.kind == Link::kChanged) edits += std::max(link.stored.size(), link.query.size());
    length += link.kind == Link::kParaphrase ? link.query.size() : link.stored.size();
  }
  ASSERT_EQ(std::pair(j, i), std::pair(narrow(stored.size()), narrow(query.size())));
  ASSERT_EQ(edits, alignment.similarity.distance);
  ASSERT_EQ(std::max(length, i), alignment.similarity.length);
}

TEST(Align, AgreesWithTheNaiveScorerAndExplainsItself) {
  for (unsigned seed = 0; seed < 1500; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    TestIndex index;
    const auto rules = random.rules(8);
    const Words stored = seed % 150 < 2 ? random.words(60, 75) : random.words(0, 12);
    const Words query = seed % 5 == 4 ? random.words(0, 12) : random.variant(stored, rules);
    const RuleSet set = index.rule_set(rules);
    const auto stored_tokens = index.tokens_of(stored), query_tokens = index.tokens_of(query);
    const QueryRules query_rules(set, query_tokens, {});
    StepFinder finder(query_rules);
    const std::span<const Step> steps = finder.find(stored_tokens);

    const Alignment alignment = align(stored_tokens, query_tokens, steps);
    ASSERT_EQ(alignment.similarity.value(), naive::similarity(stored, query, rules));
    ASSERT_LE(Pattern(query_tokens, kWordCount).least_distance(stored_tokens, steps),
              alignment.similarity.distance);
    ASSERT_NO_FATAL_FAILURE(check_links(alignment, stored, query));
  }
}

// Many rules make phrases share their bits, and a crowded lexicon makes most words alike.
TEST(Coverage, IsNoLessThanThatOfTheBestAlignment) {
  for (unsigned seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    TestIndex index;
    if (seed % 100 == 0) index.crowd_lexicon();
    const auto rules = random.rules(seed % 10 < 2 ? 150 : 8);
    const Words stored = seed % 25 < 2 ? random.words(60, 140) : random.words(0, 14);
    const RuleSet set = index.rule_set(rules);
    const auto tokens = index.tokens_of(stored),
               query = index.tokens_of(random.variant(stored, rules));
    const QueryRules query_rules(set, query, {});
    std::uint32_t covered = 0, lost = 0;
    for (const Link& link : align(tokens, query, StepFinder(query_rules).find(tokens)).links) {
      if (link.kind == Link::kChanged) continue;
      covered += link.query.size();
      lost += link.stored.size() - std::min(link.stored.size(), link.query.size());
    }
    std::vector<ShortToken> shorts(tokens.size());
    std::ranges::transform(tokens, shorts.begin(), shortened);
    const Coverage::Bound bound = Coverage(query, query_rules).of(shorts);
    ASSERT_GE(bound.covered, covered);
    ASSERT_GE(bound.lost, lost);
  }
}

TEST(Coverage, CountsAPhraseOnlyWhereItsWordsStandTogether) {
  TestIndex index;
  const RuleSet set = index.rule_set({{split("set out here"), split("laid down")}});
  const auto query = index.tokens_of(split("as laid down"));
  const Coverage coverage(query, QueryRules(set, query, {}));
  const auto bound_of = [&](const std::string& text) {
    const auto tokens = index.tokens_of(split(text));
    const auto [covered, lost] = coverage.of(std::vector<ShortToken>(tokens.begin(), tokens.end()));
    return std::pair(covered, lost);
  };
  EXPECT_EQ(bound_of("as set out here"), std::pair(3U, 1U));
  EXPECT_EQ(bound_of("as set here out"), std::pair(1U, 0U));
}

TEST(Rules, GiveWayOnlyToOnesThatTheSearchMayUse) {
  const auto similarity = [](std::uint8_t flags, const std::string& stored, RuleFilter filter) {
    TestIndex index;
    index.change({{1, split(stored)}});
    RuleSet set;
    set.add(index.ids_of(split("rules")), index.ids_of(split("law")), flags, 0);
    set.add(index.ids_of(split(stored)), index.ids_of(split("the law")), 0, 0);
    index.set_rules(std::move(set));
    SearchOptions options = top(1, 1);
    options.rules = std::move(filter);
    const std::vector<Hit> hits = index.search("the law", options);
    return hits.empty() ? 0 : hits[0].similarity;
  };
  for (const char* stored : {"the rules", "the rules of procedure"}) {
    EXPECT_EQ(similarity(0, stored, {}), 1) << stored;
    EXPECT_EQ(similarity(Rule::kGuarded, stored, {}), 1) << stored;
    EXPECT_EQ(similarity(0, stored, {true, true, false, {0}}), 1) << stored;
  }
}

TEST(SortByKey, IsStableAtAnySizeAndForAnyKeys) {
  std::mt19937 random(1);
  for (std::uint32_t size = 0; size < 140; ++size) {
    std::vector<Span> items, expected;
    for (std::uint32_t k = 0; k < size; ++k)
      items.push_back({narrow(random() % 9 << size % 29), k});
    std::ranges::stable_sort(expected = items, {}, &Span::begin);
    sort_by_key(items, [](Span item) { return item.begin; });
    ASSERT_EQ(items, expected) << size;
  }
}

TEST(Align, LosesNothingByKeepingToABand) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    TestIndex index;
    const auto rules = random.rules(seed % 3);
    const Words stored = random.words(80, 110);
    Words query = random.variant(stored, rules);
    query.erase(query.begin(), query.begin() + std::ptrdiff_t(random.below(8)));
    query.push_back("last");
    const RuleSet set = index.rule_set(rules);
    const auto stored_tokens = index.tokens_of(stored), query_tokens = index.tokens_of(query);
    const QueryRules query_rules(set, query_tokens, {});
    StepFinder finder(query_rules);
    const std::span<const Step> steps = finder.find(stored_tokens);

    const Alignment alignment = align(stored_tokens, query_tokens, steps);
    ASSERT_EQ(alignment.similarity.value(), naive::similarity(stored, query, rules));
    ASSERT_NO_FATAL_FAILURE(check_links(alignment, stored, query));
  }
}

TEST(Align, DoesNotUseARuleThatLeavesMoreEditsThanTokens) {
  TestIndex index;
  index.change({{1, split("x x x a a a a a a a")}});
  index.set_rules(index.rule_set({{split("a a a a a a a"), split("b")}}));
  EXPECT_EQ(index.search("b y y y", top(1, 0)).at(0).similarity, 0);
}

TEST(Rules, AreClassifiedAndReducedAsInThePaper) {
  struct Case {
    std::string stored, query;
    int type, prefix, suffix;
  };
  for (const auto& [stored, query, type, prefix, suffix] :
       std::vector<Case>{{"period", "duration", 1, 0, 0},
                         {"in the period", "during the period", 2, 0, 2},
                         {"laid down in article", "set forth in article", 3, 0, 2},
                         {"a reasonable period of time to", "a reasonable period to", 4, 3, 0},
                         {"the period of", "the period", 4, 1, 0}}) {
    TestIndex index;
    const RuleSet rules = index.rule_set({{split(stored), split(query)}});
    EXPECT_EQ(rules.type(rules[0]), type) << stored;
    EXPECT_EQ(rules[0].context.prefix, prefix) << stored;
    EXPECT_EQ(rules[0].context.suffix, suffix) << stored;
  }
}

}  // namespace
}  // namespace paramatch
