// A table's counts, found without the branches of probing, which the aligner would mispredict for
// most pairs of words.
#pragma once

#include <array>

#include "learning/support/table.h"
#include "support/hash.h"

namespace paramatch::learning {

class CountCache {
 public:
  // It holds nothing, and so asks the table for everything.
  CountCache() : buckets_(1) { buckets_[0].marks.back() = kOverflowed; }

  explicit CountCache(const Table<float>& table) : buckets_(table.size() + 1) {
    for (const uint64_t key : table.keys()) {
      Bucket& bucket = buckets_[home(key)];
      const auto free = std::ranges::find(bucket.marks, 0U) - bucket.marks.begin();
      if (free == kWays) {
        bucket.marks.back() = kOverflowed;
      } else {
        bucket.marks[free] = mark_of(key), bucket.counts[free] = table.get(key);
      }
    }
  }

  bool empty() const { return buckets_.size() == 1; }
  void expect_get(uint64_t key) const { prefetch(&buckets_[home(key)]); }

  // `table` is the one that it was made from.
  float get(uint64_t key, const Table<float>& table) const {
    const Bucket& bucket = buckets_[home(key)];
    if (bucket.marks.back() == kOverflowed) return table.get(key);
    const uint32_t mark = mark_of(key);
    uint32_t bits = 0;
    for (int way = 0; way < kWays; ++way)
      bits |= std::bit_cast<uint32_t>(bucket.counts[way]) & (0U - (bucket.marks[way] == mark));
    return std::bit_cast<float>(bits);
  }

 private:
  static constexpr int kWays = 4;
  static constexpr uint32_t kOverflowed = 2;  // a key's mark is odd

  struct alignas(32) Bucket {
    std::array<uint32_t, kWays> marks{};
    std::array<float, kWays> counts{};
  };

  static uint32_t mark_of(uint64_t key) { return static_cast<uint32_t>(scramble(key)) | 1; }
  size_t home(uint64_t key) const { return (scramble(key) >> 32) * buckets_.size() >> 32; }

  std::vector<Bucket> buckets_;
};

}  // namespace paramatch::learning
