#include "learning/support/spare_thread.h"

#include <latch>
#include <thread>

#include "learning/toy_memory.h"

namespace paramatch::learning {

TEST(Threads, EachOfTwoCallersHasEveryItemDoneOnce) {
  const auto call = [] {
    for (size_t count = 0; count < 200; ++count) {
      std::vector<int> times(count);
      each_with_spare_thread(count, true, [&](size_t item, int) { ++times[item]; });
      ASSERT_EQ(times, std::vector(count, 1));
    }
  };
  std::thread other(call);
  call();
  other.join();
}

TEST(Threads, TheSpareOnesFailureReachesTheCaller) {
  if (std::thread::hardware_concurrency() < 2) GTEST_SKIP() << "there is one core";
  std::latch both_have_begun(2);
  const auto work = [&](size_t, int thread) {
    both_have_begun.arrive_and_wait();
    if (thread == 1) throw std::range_error("on the spare thread");
  };
  EXPECT_THROW(each_with_spare_thread(2, true, work), std::range_error);
}

TEST(Threads, ASecondOneChangesNoSuggestion) {
  const Model& model = toy_model();
  const std::vector<UnitText> stored = toy_units(100, 22);
  for (const UnitText& asked : toy_units(20, 21)) {
    Request request{asked.source};
    for (size_t k = asked.id; k < stored.size(); k += 15)
      request.matches.push_back(stored_match(asked.source, stored[k]));
    const auto suggestions = [&](bool hurries) {
      std::vector<std::string> texts;
      for (const Suggestion& one : suggest(request, {{model.state}}, *model.parameters, hurries))
        texts.push_back(applied(request.matches[texts.size()].target, one));
      return texts;
    };
    EXPECT_EQ(suggestions(true), suggestions(false));
  }
}

}  // namespace paramatch::learning
