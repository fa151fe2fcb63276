// Answers that are dear to work out and never change, kept for the next time.
#pragma once

#include <mutex>

#include "learning/support/table.h"

namespace paramatch::learning {

// For one thread, and for answers that take little longer than a look in a table. A key that finds
// its place taken puts the other out.
class Cache {
 public:
  explicit Cache(size_t expected)
      : slots_(std::bit_ceil(std::max<size_t>(expected, 2))),
        shift_(std::countl_zero(uint64_t{slots_.size()}) + 1) {}

  size_t size() const { return slots_.size(); }
  bool has(uint64_t key) const { return slots_[place(key)].key == key; }

  // No key has all its bits set.
  template <class Compute>
  float get(uint64_t key, Compute compute) {
    Slot& slot = slots_[place(key)];
    if (slot.key != key) slot = {key, compute()};
    return slot.value;
  }

 private:
  struct Slot {
    uint64_t key = UINT64_MAX;
    float value = 0;
  };

  size_t place(uint64_t key) const { return key * 0x9E3779B97F4A7C15ULL >> shift_; }

  std::vector<Slot> slots_;
  int shift_;
};

// For all threads. It starts again when it is full, and a copy starts empty.
template <class Value>
class Memo {
 public:
  static constexpr size_t kMostAnswers = 50'000;

  Memo() = default;
  Memo(const Memo&) {}
  Memo& operator=(const Memo&) = delete;

  template <class Compute>
  Value get(uint64_t key, Compute compute) const {
    std::unique_lock lock(mutex_);
    if (const uint32_t position = answers_.position(key)) return answers_.at(position - 1);
    lock.unlock();
    const Value value = compute();
    lock.lock();
    if (answers_.size() == kMostAnswers) answers_ = {};
    return answers_[key] = value;
  }

 private:
  mutable std::mutex mutex_;
  mutable Table<Value> answers_;
};

}  // namespace paramatch::learning
