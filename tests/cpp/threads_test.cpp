#include <atomic>
#include <thread>

#include "fixtures.h"

namespace paramatch {
namespace {

// Each change swaps one pair of marked units for the next, so any state has exactly one pair.
TEST(Threads, SearchesSeeWholeChangesWhileOthersWrite) {
  TestIndex index;
  index.change({{0, split("marked unit")}, {1, split("marked unit")}});
  std::atomic<bool> done = false;
  std::vector<std::jthread> others;
  for (unsigned seed = 0; seed < 4; ++seed) {
    others.emplace_back([&, seed] {
      for (Random random(seed); !done;) {
        auto hits = index.search("marked unit", top(5, 1));
        ASSERT_EQ(hits.size(), 2u);
        ASSERT_EQ(hits[0].id, hits[1].id + 1);
        ASSERT_EQ(index.containing("marked", 5).size(), 2u);
        index.search(join(random.words(0, 9)) + " " + std::to_string(random.below(9999)),
                     top(5, 0));
      }
    });
  }
  others.emplace_back([&] {
    for (Random random(9); !done;) {
      index.set_rules(index.rule_set(random.rules(10)));
      std::ostringstream out;
      index.save(out, "");
    }
  });
  Random random(5);
  for (UnitId id = 10; id < 1500; id += 10) {
    std::map<UnitId, Words> added{{id, split("marked unit")}, {id + 1, split("marked unit")}};
    for (UnitId other = id + 2; other < id + 10; ++other) {
      added[other] = random.words(0, 9);
      added[other].push_back(std::to_string(other));
    }
    index.change(added, {id - 10, id - 9});
  }
  done = true;
}

}  // namespace
}  // namespace paramatch
