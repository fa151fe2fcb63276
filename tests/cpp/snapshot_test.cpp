#include <chrono>
#include <cstdlib>

#include "fixtures.h"

namespace paramatch {
namespace {

std::string snapshot_of(Random& random, TestIndex& index) {
  index.set_rules(index.rule_set(random.rules(10)));
  for (UnitId first : {0, 1000}) {
    std::map<UnitId, Words> units;
    for (UnitId id = first; id < first + (first ? 5 : 90); ++id) units[id] = random.words(0, 9);
    index.change(units, {3});
  }
  std::ostringstream out;
  index.save(out, "label");
  return out.str();
}

std::string load(TestIndex& index, const std::string& bytes) {
  std::istringstream in(bytes);
  return index.load(in, bytes.size());
}

TEST(Snapshot, ATightenedMapFindsItsKeysAndStillGrows) {
  for (std::uint32_t size = 0; size < 70; ++size) {
    FlatMap map;
    for (std::uint32_t key = 0; key < size; ++key) map.insert(scramble(key), key);
    for (int round = 0; round < 2; ++round) {
      std::stringstream file;
      ArchiveWriter out(file);
      map.save_tight(out);
      ArchiveReader in(file, file.str().size());
      map.load(in, size);
    }
    EXPECT_EQ(map.find(scramble(size)), kAbsent);
    for (std::uint32_t key = 0; key < 2 * size; ++key)
      EXPECT_EQ(map.insert(scramble(key), key < size ? 0 : key), key);
  }
}

TEST(Snapshot, GivesTheSameAnswers) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    Random random(seed);
    TestIndex saved, loaded;
    ASSERT_EQ(load(loaded, snapshot_of(random, saved)), "label");
    for (TestIndex* index : {&saved, &loaded}) index->change({{5000, split("0 1 new")}}, {8});
    const std::string query = join(random.words(0, 9));
    auto expected = saved.search(query, top(200, 0)), found = loaded.search(query, top(200, 0));
    ASSERT_EQ(found.size(), expected.size());
    for (std::size_t k = 0; k < found.size(); ++k) {
      ASSERT_EQ(found[k].id, expected[k].id);
      ASSERT_EQ(found[k].similarity, expected[k].similarity);
    }
  }
}

TEST(Snapshot, RefusesAnyChangedByteOrMissingEnd) {
  Random random(1);
  TestIndex saved;
  const std::string whole = snapshot_of(random, saved);
  for (std::size_t at = 0; at < whole.size(); at += 1 + random.below(20)) {
    std::string changed = whole;
    changed[at] = char(changed[at] ^ 1 << random.below(8));
    TestIndex first, second;
    ASSERT_THROW(load(first, changed), SnapshotError) << at;
    ASSERT_THROW(load(second, whole.substr(0, at)), SnapshotError) << at;
  }
}

// Changes some arrays and mends their checksums, so that the checks behind those are reached.
std::string with_sound_checksums(const std::string& whole, Random& random) {
  std::istringstream in(whole);
  std::ostringstream out;
  ArchiveReader reader(in, whole.size());
  for (std::vector<char> bytes; in.peek() != EOF; ArchiveWriter(out).array(bytes)) {
    reader.array(bytes);
    if (bytes.empty() || random.below(25) > 0) continue;
    char& byte = bytes[random.below(bytes.size()) & (random.below(2) ? ~3u : ~0u)];
    byte = char(random.below(2) ? random.below(256) : byte + random.below(3) - 1);
    if (bytes.size() >= 4 && random.below(8) == 0)
      bytes.resize(bytes.size() - 4 + 4 * random.below(3));
  }
  return out.str();
}

// The sanitizers are the judge. PARAMATCH_FUZZ_SECONDS makes it run longer.
TEST(Snapshot, SurvivesFuzzing) {
  const char* seconds = std::getenv("PARAMATCH_FUZZ_SECONDS");
  const auto end =
      std::chrono::steady_clock::now() + std::chrono::seconds(seconds ? atoi(seconds) : 0);
  int refused = 0, accepted = 0;
  for (unsigned seed = 0; seed < 30 || std::chrono::steady_clock::now() < end; ++seed) {
    Random random(seed);
    TestIndex saved;
    const std::string whole = snapshot_of(random, saved);
    for (int round = 0; round < 30; ++round) {
      TestIndex index;
      try {
        load(index, with_sound_checksums(whole, random));
      } catch (const SnapshotError&) {
        ++refused;
        continue;
      }
      ++accepted;
      const std::string query = join(random.words(0, 6));
      SearchOptions options = top(1 + random.below(100), 0);
      options.greedy = round % 4 == 0;
      index.search(query, options), index.containing(query, 100), index.contained(query);
      index.change({{5000, split(query)}}, {1, 1001});
      index.search(query, options);
    }
  }
  std::cout << refused << " refused, " << accepted << " loaded and searched\n";
  EXPECT_GT(refused, 0);
  EXPECT_GT(accepted, 0);
}

}  // namespace
}  // namespace paramatch
