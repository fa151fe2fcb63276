#include "learning/alignment/link_counts.h"

namespace paramatch::learning {

LinkCounts::LinkCounts(const Table<float>& table) {
  const std::vector<uint64_t> pairs = table.keys();
  std::vector<uint32_t> sizes(pairs.empty() ? 1 : (std::ranges::max(pairs) >> 32) + 2);
  for (const uint64_t pair : pairs) ++sizes[pair >> 32];
  starts_.resize(1);
  for (const uint32_t size : sizes) starts_.push_back(starts_.back() + size * 2 / 3 + 1);
  buckets_.resize(starts_.back());
  const auto bucket_of = [&](uint64_t pair) -> Bucket& {
    return buckets_[starts_[pair >> 32] + row(narrow(pair >> 32)).home(narrow(pair))];
  };
  for (size_t k = 0; k < pairs.size(); ++k) {
    Bucket& bucket = bucket_of(pairs[k]);
    const auto free = std::ranges::find(bucket.marks, 0U) - bucket.marks.begin();
    if (free == kWays) {
      bucket.marks.back() = kOverflowed;
    } else {
      bucket.marks[free] = mark_of_stem(narrow(pairs[k])), bucket.counts[free] = table.at(k);
    }
  }
  for (size_t k = 0; k < pairs.size(); ++k) {
    if (bucket_of(pairs[k]).marks.back() == kOverflowed) overflow_[pairs[k]] = table.at(k);
  }
}

}  // namespace paramatch::learning
