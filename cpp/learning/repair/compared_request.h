#pragma once

#include "learning/repair/hypothesis.h"
#include "learning/support/spare_thread.h"

namespace paramatch::learning {

// A query, compared with each of its first `count` matches.
class ComparedRequest {
 public:
  // In a hurry, much work is shared with a second thread. That changes no result.
  ComparedRequest(const Request& request, size_t count, const MemorySet& memories,
                  const Features& weights, bool hurries = false);

  // One for each comparison. They point into this.
  std::vector<Hypothesis> hypotheses(bool decode);

  // What work(match, query) gives for each match, with the query of the thread that it runs on.
  // A thread that finds none left may help(match, query) with the largest.
  template <class Work>
  auto for_each_match(Work work, const std::function<void(size_t, Query&)>& help = {}) {
    using Result = decltype(work(size_t{}, query));
    std::vector<std::optional<Result>> results(order_.size());
    std::atomic<bool> is_largest_done{false};
    const auto run = [&](size_t item, int thread) {
      if (item == order_.size() && is_largest_done) return;
      if (thread && !second_query_) second_query_.emplace(&query);
      Query& own = thread ? *second_query_ : query;
      if (item == order_.size()) return help(order_[0], own);
      results[order_[item]] = work(order_[item], own);
      if (item == 0) is_largest_done = true;
    };
    const bool is_helped = help && is_shared_ && !order_.empty();
    each_with_spare_thread(order_.size() + is_helped, is_shared_, run);
    std::vector<Result> all;
    all.reserve(results.size());
    for (std::optional<Result>& result : results) all.push_back(std::move(*result));
    return all;
  }

  const Request& request;
  Query query;
  std::vector<Comparison> comparisons;

 private:
  std::optional<Query> second_query_;
  std::vector<size_t> order_;  // of the matches: the most work first, so that threads end together
  bool is_shared_;
};

}  // namespace paramatch::learning
