// Loops over several threads, with progress.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <future>
#include <string>
#include <vector>

#include "learning/support/range.h"

namespace paramatch::learning {

struct Workers {
  int threads = 1;
  // Called on the caller's thread with (stage, done, total). It throws to cancel the work.
  std::function<void(const std::string&, size_t, size_t)> progress;

  void report(const std::string& stage, size_t done, size_t total) const {
    if (progress) progress(stage, done, total);
  }

  // Calls work(item, thread) for every item below `count`, in no fixed order.
  template <class Work>
  void each(size_t count, Work work) const {
    std::atomic<size_t> next{0};
    const auto run = [&](int thread) {
      for (size_t item = next++; item < count; item = next++) work(item, thread);
    };
    std::vector<std::future<void>> others;
    for (int thread = 1; thread < threads; ++thread) {
      others.push_back(std::async(std::launch::async, run, thread));
    }
    run(0);
    for (auto& other : others) other.get();
  }

  // The same in batches, reported as pass `pass` of the stage's `passes`.
  template <class Work>
  void each(const std::string& stage, size_t count, size_t pass, size_t passes, Work work) const {
    const size_t batch = std::max<size_t>(256, count / 64);
    for (size_t first = 0; first < count; first += batch) {
      report(stage, pass * count + first, passes * count);
      each(std::min(batch, count - first),
           [&](size_t item, int thread) { work(first + item, thread); });
    }
  }
};

}  // namespace paramatch::learning
