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
    if (seed % 6 == 0) index.crowd_lexicon();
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

EntryList coded(const std::vector<std::uint32_t>& entries, std::vector<EntryList::Code>& codes) {
  std::set<std::size_t> sections;
  for (const std::uint32_t entry : entries) sections.insert(entry / kSectionEntries);
  codes.resize(entries.size() + sections.size());
  EntryList::Writer writer(codes.data(), sections.size());
  for (const std::uint32_t entry : entries) writer.add(entry);
  return {codes.data(), narrow(sections.size())};
}

TEST(EntryList, HoldsItsEntriesInAnySections) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::set<std::uint32_t> all{narrow(random() % 8 * kSectionEntries), kMaxShardUnits - 1};
    for (int k = round % 20; k > 0; --k) all.insert(random() % kMaxShardUnits);
    const std::vector<std::uint32_t> entries(all.begin(), all.end());
    std::vector<EntryList::Code> codes;
    const EntryList list = coded(entries, codes);
    const std::uint32_t from = entries[random() % entries.size()];
    for (const Span range : {Span{0, kMaxShardUnits}, Span{from, entries.back()}}) {
      std::vector<std::uint32_t> listed;
      list.for_each(range.begin, range.end, [&](std::uint32_t entry) { listed.push_back(entry); });
      ASSERT_EQ(listed, std::vector(all.lower_bound(range.begin), all.lower_bound(range.end)));
    }
    for (const std::uint32_t entry : entries) {
      for (const std::uint32_t asked : {entry, entry ^ 1, narrow(entry ^ kSectionEntries)})
        ASSERT_EQ(list.has(asked), all.contains(asked));
    }
    ASSERT_TRUE(list.is_sound(entries.size(), kMaxShardUnits));
    ASSERT_FALSE(list.is_sound(entries.size(), kMaxShardUnits - 1));
    ASSERT_FALSE(list.is_sound(entries.size() - 1, kMaxShardUnits));
    ASSERT_FALSE(list.is_sound(entries.size() + 1, kMaxShardUnits));
  }
}

// Random lists and rows from the `first` entry on, and what each entry gets from them.
struct RandomTerms {
  RandomTerms(std::mt19937_64& random, std::size_t first, std::size_t entries, std::size_t heaviest)
      : sums(entries), losses(entries), by_rows(entries) {
    for (std::size_t k = random() % 9; k > 0; --k) {
      std::vector<std::uint32_t> holders;
      const bool is_loss = random() % 4 == 0;
      List list{{}, narrow(1 + random() % heaviest), !is_loss && random() % 2};
      for (std::size_t e = first + random() % 50; e < entries; e += 1 + random() % (k * k * 9)) {
        holders.push_back(narrow(e));
        (is_loss ? losses : sums)[e] += list.weight, losses[e] += list.loss;
      }
      list.entries = coded(holders, all_codes.emplace_back());
      (is_loss ? loss_lists : lists).push_back(list);
    }
    for (std::size_t k = random() % (heaviest == 1 ? 70 : 12); k > 0; --k) {
      std::vector<const Bits*>& parts = all_parts.emplace_back();
      for (std::size_t part = 1 + random() % 3; part > 0; --part) {
        std::vector<Bits>& bitmap = bitmaps.emplace_back(bitmap_words(entries));
        for (Bits& word : bitmap) word = random() & random();
        parts.push_back(bitmap.data());
      }
      rows.push_back({parts[0], parts.data() + 1, parts.size() - 1});
      for (std::size_t e = first; e < entries; ++e) {
        if (std::ranges::any_of(parts, [&](const Bits* part) { return has_entry(part, e); }))
          ++sums[e], ++by_rows[e];
      }
    }
  }

  std::vector<std::vector<EntryList::Code>> all_codes;
  std::vector<std::vector<Bits>> bitmaps;
  std::vector<std::vector<const Bits*>> all_parts;
  std::vector<List> lists, loss_lists;
  std::vector<Row> rows;
  std::vector<std::uint32_t> sums, losses, by_rows;
};

// Two chunks, which start before a section, with it or within it. Losses count in the later one.
TEST(Counters, AgreeWithPlainSums) {
  std::size_t exact = 0, boundless = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937_64 random(seed);
    const std::uint32_t start = kSectionBlocks - std::array{3, 0, -1, 3, 127}[seed % 5];
    const std::uint32_t first = (start - 1) * kBlockEntries, entries = 7 * kBlockEntries;
    const RandomTerms terms(random, first, first + entries, std::array{1, 9, 300}[seed % 3]);
    const std::uint32_t more = random() % 3;
    std::vector<std::uint16_t> ceilings(start + 6);
    for (std::uint16_t& most : ceilings) most = std::uint16_t(random() % 2 ? 99 : random() % 9);
    for (const CounterOps* ops : available_counter_ops()) {
      SCOPED_TRACE(testing::Message() << ops->name << ", seed " << seed);
      Tally tally(*ops, std::array{10, 100, 1000}[seed / 3 % 3]);
      tally.start(terms.lists, terms.rows, {ceilings, more}, start);
      for (const Span blocks : {Span{start, start + 3}, Span{start + 3, start + 6}}) {
        const bool has_losses = blocks.begin > start;
        if (has_losses) tally.add_losses(terms.loss_lists, {});
        std::vector<Tally::Need> needs;
        std::uint32_t least = terms.sums[first + random() % entries];
        const std::uint32_t last = blocks.end * kBlockEntries - random() % 9;
        for (std::uint32_t e = blocks.begin * kBlockEntries + random() % 9; e < last;) {
          const std::uint32_t end = std::min(last, narrow(e + 1 + random() % 700));
          needs.push_back({{std::exchange(e, end), end}, least += random() % 3});
        }
        std::vector<Tally::Survivor> survivors;
        tally.count(blocks.end, needs, survivors);
        std::map<std::uint32_t, Tally::Survivor> found;
        for (const Tally::Survivor& one : survivors) found[one.entry] = one;
        for (std::size_t k = 0; k < needs.size(); ++k) {
          for (std::uint32_t e = needs[k].entries.begin; e < needs[k].entries.end; ++e) {
            const std::uint32_t lost = has_losses ? terms.losses[e] : 0, sum = terms.sums[e] + lost;
            const auto survivor = found.extract(e);
            if (!survivor) {
              const std::uint32_t by_rows = terms.by_rows[e];
              ASSERT_LT(sum - by_rows + std::min(by_rows, ceilings[e / kBlockEntries] + more),
                        needs[k].count)
                  << e;
              continue;
            }
            const Tally::Survivor& one = survivor.mapped();
            ASSERT_EQ(one.need, k) << e;
            if (one.count == Tally::kBoundless) {
              ASSERT_GE(sum + 2 * kRowGroup, 1U << kFewPlanes) << e;
              ++boundless;
            } else {
              ASSERT_EQ(one.count, sum) << e;
              ASSERT_GE(sum, needs[k].count) << e;
              ++exact;
            }
          }
        }
        ASSERT_TRUE(found.empty());
      }
    }
  }
  EXPECT_GT(exact, 1000U);
  EXPECT_GT(boundless, 1000U);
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

// Every unit has one frequent word, so no block can gain more than one from frequent words alone.
TEST(Index, CountsWhatRulesAddToAnEntrysFrequentWords) {
  const auto rare = [](UnitId number) { return std::to_string(number).insert(0, "rare"); };
  Units units;
  for (UnitId id = 0; id < 2000; ++id) units[id] = {"often", rare(id % 400), rare(400 + id)};
  std::vector<naive::Rule> rules{{{"often"}, {"again", "and", "again"}}};
  for (UnitId id = 0; id < 100; ++id) rules.push_back({{rare(id)}, {"seldom"}});
  TestIndex index;
  index.change(units);
  index.set_rules(index.rule_set(rules));
  for (const char* query : {"again and again rare300 rare700", "often seldom rare407"}) {
    const SearchOptions options = top(5, 1);
    const Ranked expected = naive_top(index, units, rules, split(query), options);
    ASSERT_EQ(expected.size(), 1U) << query;
    ASSERT_NO_FATAL_FAILURE(expect_on_every_path(index, split(query), options, expected)) << query;
  }
}

// Words of every frequency, so that entries of one length differ in how many frequent ones they
// have.
TEST(Index, AgreesWithItsFullScanOnWordsOfEveryFrequency) {
  for (unsigned seed = 0; seed < 3; ++seed) {
    Random random(seed, 3000);
    const auto rules = random.rules(300);
    Units units;
    for (UnitId id = 0; id < 6000; ++id) units[id] = random.words(4, 6);
    TestIndex index;
    index.change(units);
    index.set_rules(index.rule_set(rules));
    for (int round = 0; round < 30; ++round) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
      const UnitId id = UnitId(random.below(units.size()));
      const Words query = random.variant(units[id], rules);
      SearchOptions options = top(20, double(3 + random.below(8)) / 10), scan = options;
      scan.full_scan = true;
      const Ranked expected = ranked(index.search(join(query), scan));
      ASSERT_NO_FATAL_FAILURE(expect_on_every_path(index, query, options, expected));
      const auto contained = index.contained(join(units[id]) + " more");
      ASSERT_TRUE(std::ranges::any_of(
          contained, [&](const Occurrence& one) { return units[one.id] == units[id]; }));
    }
  }
}

TEST(Index, AgreesWithItsFullScanAcrossSections) {
  constexpr UnitId kWords = 270;  // so that their pairs fill more than a section
  const auto word = [](const char* side, UnitId number) { return side + std::to_string(number); };
  Units units;
  for (UnitId id = 0; id < kWords * kWords; ++id) {
    units[id] = {word("a", id / kWords), word("b", id % kWords)};
    units[id].resize(2 + std::size_t(id % 7 % 3), "end");
  }
  TestIndex index;
  index.change(units);
  index.set_rules(index.rule_set({{{"a3", "b5"}, {"c"}}, {{"b9"}, {"b4"}}}));
  for (const char* query : {"a269 b4", "a7 b4 end end", "c end", "b4 a100 b269 end end end"}) {
    SearchOptions options = top(400, 0.5), scan = options;
    scan.full_scan = true;
    const Ranked expected = ranked(index.search(query, scan));
    ASSERT_FALSE(expected.empty());
    ASSERT_NO_FATAL_FAILURE(expect_on_every_path(index, split(query), options, expected)) << query;
  }
  EXPECT_EQ(index.containing("b4", 1000).size(), std::size_t{kWords});
}

TEST(Index, FindsContainingAndContainedUnitsAsAScanDoes) {
  auto holds = [](const Words& text, const Words& phrase) {
    return std::search(text.begin(), text.end(), phrase.begin(), phrase.end()) != text.end();
  };
  for (unsigned seed = 0; seed < 100; ++seed) {
    Random random(seed);
    TestIndex index;
    if (seed % 20 == 0) index.crowd_lexicon();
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

TEST(PackedTokens, GiveBackAnyRunAfterALoad) {
  constexpr std::size_t kWords = 50'000;
  std::mt19937 random(1);
  std::vector<Token> tokens{UINT16_MAX, UINT16_MAX + 1}, room;
  while (tokens.size() < 700)
    tokens.push_back(make_token(1 + random() % (kWords - 1), random() % 2));
  PackedTokens built, loaded;
  built.append(tokens);
  std::stringstream file;
  ArchiveWriter out(file);
  built.save(out);
  ArchiveReader in(file, file.str().size());
  loaded.load(in, kWords);
  for (std::uint32_t begin = 0; begin <= tokens.size(); ++begin) {
    const Span run{begin, narrow(begin + random() % (tokens.size() - begin + 1))};
    const Tokens expected = Tokens(tokens).subspan(run.begin, run.size());
    ASSERT_TRUE(std::ranges::equal(built.unpack(run, room), expected)) << begin;
    ASSERT_TRUE(std::ranges::equal(loaded.unpack(run, room), expected)) << begin;
    ASSERT_TRUE(expected.empty() || loaded[begin] == expected[0]) << begin;
  }
}

TEST(Index, KeepsTheFormsThatNeedTwoCodes) {
  std::map<UnitId, Words> units;
  for (UnitId id = 0; id < 7000; ++id) {
    for (int k = 0; k < 5; ++k) units[id].push_back(std::to_string(5 * id + k).insert(0, "w"));
    units[id].push_back("end");
  }
  TestIndex index;
  index.change(units, {});
  for (const UnitId id : {0, 6553, 6999}) {
    const auto hits = index.search(join(units[id]), top(2, 0.5));
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].id, id);
    EXPECT_EQ(hits[0].plain_score, 100);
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
