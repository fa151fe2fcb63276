#include "fixtures.h"
#include "index/tally.h"

namespace paramatch {
namespace {

using Units = std::map<UnitId, Words>;
using Ranked = std::vector<std::tuple<double, int, UnitId>>;

Ranked ranked(const std::vector<Hit>& hits) {
  Ranked list;
  for (const Hit& hit : hits) list.emplace_back(hit.similarity, hit.unconfirmed.value, hit.id);
  return list;
}

// Similarities come from the naive scorer, and only the scores that break ties from the index.
Ranked naive_top(const TestIndex& index, const Units& units, const std::vector<naive::Rule>& rules,
                 const Words& query, const SearchOptions& options) {
  Ranked list;
  for (const auto& [id, stored] : units) {
    double similarity = naive::similarity(stored, query, rules);
    if (similarity < options.min_similarity) continue;
    list.emplace_back(similarity, index.score(join(query), id, options)->unconfirmed.value, id);
  }
  std::sort(list.rbegin(), list.rend());
  list.resize(std::min(list.size(), options.limit));
  return list;
}

void expect_on_every_path(const TestIndex& index, const Words& query, SearchOptions options,
                          const Ranked& expected) {
  for (const CounterOps* ops : available_counter_ops()) {
    options.counters = ops->name;
    ASSERT_EQ(ranked(index.search(join(query), options)), expected) << ops->name;
  }
  options.full_scan = true;
  ASSERT_EQ(ranked(index.search(join(query), options)), expected) << "full scan";
}

TEST(Index, AgreesWithTheNaiveScorerWhileUnitsAndRulesChange) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Random random(seed);
    TestIndex index;
    Units units;
    std::vector<naive::Rule> rules;
    const bool lengthy = seed % 30 < 2;
    const Words theme = lengthy ? random.words(62, 70) : random.words(0, 12);
    UnitId next = 0;
    for (int round = 0; round < (lengthy ? 2 : 8); ++round) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
      if (random.below(3) == 0) index.set_rules(index.rule_set(rules = random.rules(10)));
      Units added;
      for (std::size_t count = random.below(lengthy ? 5 : 16); count > 0; --count) {
        added[next++] = random.below(3) ? random.variant(theme, rules) : random.words(0, 14);
      }
      std::vector<UnitId> removed(random.below(8));
      for (UnitId& id : removed) id = UnitId(random.below(std::size_t(next) + 1));
      index.change(added, removed);
      units.merge(added);
      for (UnitId id : removed) units.erase(id);
      ASSERT_EQ(index.size(), units.size());

      const Words query = random.variant(theme, rules);
      const auto options = top(1 + random.below(8), double(random.below(11)) / 10);
      const Ranked expected = naive_top(index, units, rules, query, options);
      ASSERT_NO_FATAL_FAILURE(expect_on_every_path(index, query, options, expected));
    }
  }
}

#if defined(__aarch64__) || defined(_M_ARM64)
TEST(Counters, AreNeonOnArm) { EXPECT_STREQ(counter_ops("").name, "neon"); }
#endif

TEST(Counters, AgreeWithPlainSums) {
  constexpr std::size_t kRows = 11, kBlocks = 3, kEntries = kBlocks * kBlockEntries;
  std::mt19937_64 random(1);
  std::vector<std::vector<Bits>> bitmaps(2 * kRows, std::vector<Bits>(kBlocks * kBlockWords));
  std::vector<const Bits*> pointers;
  for (auto& bitmap : bitmaps) {
    for (Bits& word : bitmap) word = random() & random();
    pointers.push_back(bitmap.data());
  }
  std::vector<Row> rows;
  std::vector<std::size_t> sums(kEntries);
  for (std::size_t r = 0; r < kRows; ++r) {
    rows.push_back({&pointers[2 * r], 2});
    for (std::size_t e = 0; e < kEntries; ++e) {
      sums[e] += (bitmaps[2 * r][e / 64] | bitmaps[2 * r + 1][e / 64]) >> e % 64 & 1;
    }
  }
  for (const CounterOps* ops : available_counter_ops()) {
    for (std::size_t need = 0; need <= kRows; ++need) {
      std::vector<std::uint32_t> expected, found;
      for (std::uint32_t e = 0; e < kEntries; ++e) {
        if (sums[e] >= need) expected.push_back(e);
      }
      Tally tally(*ops);
      tally.reset({0, kBlocks}, kRows);
      tally.add(rows, need);
      tally.list({0, kEntries}, need, found);
      ASSERT_EQ(found, expected) << ops->name << ' ' << need;
    }
  }
}

// Large enough for sparse postings, several chunks of counters and several shards.
TEST(Index, AgreesWithItsFullScanOnManyUnits) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    Random random(seed);
    TestIndex index;
    const auto rules = random.rules(30);
    index.set_rules(index.rule_set(rules));
    std::vector<Words> all;
    for (std::size_t count : {seed == 0 ? 20000 : 2000, 300, 20}) {
      Units added;
      for (; count > 0; --count) {
        all.push_back(count % 2 ? random.words(9, 9) : random.words(0, count % 400 ? 14 : 140));
        all.back().push_back("rare" + std::to_string(random.below(500)));
        added[UnitId(all.size())] = all.back();
      }
      index.change(added, {UnitId(random.below(all.size()))});
    }
    for (int round = 0; round < (seed == 0 ? 5 : 15); ++round) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
      const Words query = random.variant(all[random.below(all.size())], rules);
      SearchOptions options = top(1 + random.below(20), double(random.below(10)) / 10), scan;
      options.rules.enabled = round % 3 > 0;
      scan = options, scan.full_scan = true;
      const Ranked expected = ranked(index.search(join(query), scan));
      ASSERT_NO_FATAL_FAILURE(expect_on_every_path(index, query, options, expected));
    }
  }
}

TEST(Index, FindsContainingAndContainedUnitsAsAScanDoes) {
  auto holds = [](const Words& text, const Words& phrase) {
    return std::search(text.begin(), text.end(), phrase.begin(), phrase.end()) != text.end();
  };
  for (unsigned seed = 0; seed < 100; ++seed) {
    Random random(seed);
    TestIndex index;
    Units units;
    for (UnitId id = 0; id < 100; ++id) units[id] = random.words(1, 8);
    index.change(units, {7});
    units.erase(7);
    const Words query = random.words(1, 5);
    std::vector<UnitId> expected, found;
    std::set<Words> expected_parts, found_parts;
    for (const auto& [id, words] : units) {
      if (holds(words, query)) expected.insert(expected.begin(), id);
      if (holds(query, words) && words != query) expected_parts.insert(words);
    }
    for (const Occurrence& one : index.containing(join(query), 1000)) found.push_back(one.id);
    for (const Occurrence& one : index.contained(join(query))) found_parts.insert(units.at(one.id));
    ASSERT_EQ(found, expected) << seed;
    ASSERT_EQ(found_parts, expected_parts) << seed;
  }
}

TEST(Index, ShowsNothingOfABatchThatIsDropped) {
  TestIndex index;
  Batch batch;
  index.stage(batch, std::array<UnitId, 1>{1}, std::array<std::string_view, 1>{"a b"}, {});
  EXPECT_TRUE(index.search("a b", top(5, 0)).empty());
}

}  // namespace
}  // namespace paramatch
