#include "learning/support/spare_thread.h"

#include <atomic>
#include <condition_variable>
#include <future>
#include <thread>
#include <utility>

#ifndef _WIN32
#include <pthread.h>
#endif

namespace paramatch::learning {
namespace {

using Task = std::packaged_task<void()>;

class SpareThread {
 public:
  SpareThread()
      : thread_([this] {
          for (;;) take()();
        }) {}

  // False if another task is waiting.
  bool offer(Task& task) {
    std::unique_lock lock(mutex_);
    if (offered_) return false;
    offered_ = &task;
    keep_off_callers_core();
    lock.unlock();
    has_task_.notify_one();
    return true;
  }

  // False if the thread has taken it.
  bool withdraw(Task& task) {
    const std::lock_guard lock(mutex_);
    return offered_ == &task && std::exchange(offered_, nullptr);
  }

 private:
  // In a virtual machine, Linux mostly wakes a thread on the waker's core though another is idle.
  void keep_off_callers_core() {
#ifdef __linux__
    cpu_set_t cores;
    const int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof cores, &cores) != 0) return;
    if (CPU_COUNT(&cores) > 1) CPU_CLR(own, &cores);
    pthread_setaffinity_np(thread_.native_handle(), sizeof cores, &cores);
#endif
  }

  Task take() {
    std::unique_lock lock(mutex_);
    has_task_.wait(lock, [&] { return offered_; });
    return std::move(*std::exchange(offered_, nullptr));
  }

  std::mutex mutex_;
  std::condition_variable has_task_;
  Task* offered_ = nullptr;
  std::thread thread_;  // last, as it reads the others
};

// Null with one core, and in a forked process, which has the thread's locks but not the thread.
SpareThread* spare_thread() {
  static SpareThread* spare = [] {
#ifndef _WIN32
    pthread_atfork(nullptr, nullptr, [] { spare = nullptr; });
#endif
    // Never deleted, since it is still waiting when the process ends.
    return std::thread::hardware_concurrency() > 1 ? new SpareThread : nullptr;
  }();
  return spare;
}

}  // namespace

void each_with_spare_thread(size_t count, bool is_wanted,
                            const std::function<void(size_t, int)>& work) {
  std::atomic<size_t> next{0};
  const auto run = [&](int thread) {
    for (size_t item = next++; item < count; item = next++) work(item, thread);
  };
  SpareThread* const spare = is_wanted && count > 1 ? spare_thread() : nullptr;
  if (!spare) return run(0);
  // As tasks they hold back their exceptions until both have ended.
  Task own([&] { run(0); }), other([&] { run(1); });
  std::future<void> own_end = own.get_future(), other_end = other.get_future();
  const bool is_offered = spare->offer(other);
  own();
  if (is_offered && !spare->withdraw(other)) other_end.get();
  own_end.get();
}

}  // namespace paramatch::learning
