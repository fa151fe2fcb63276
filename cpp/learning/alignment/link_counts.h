// A count for each pair of stems, found without the branches of probing, which the aligner would
// mispredict for most pairs of words.
#pragma once

#include <array>

#include "learning/corpus/vocabulary.h"

namespace paramatch::learning {

class LinkCounts {
 public:
  // A pair's key is the exclusive or of those of its stems, so a sentence's are hashed only once.
  static Hash key_of(Side side, WordId stem) { return scramble(pair_key(side + 1, stem)); }
  static Hash key_of_pair(WordId source, WordId target) {
    return key_of(kSource, source) ^ key_of(kTarget, target);
  }

  LinkCounts() = default;
  // The table's keys are pairs of a source stem and a target stem.
  explicit LinkCounts(const Table<float>& table) : buckets_(table.size() * 2 / 3 + 1) {
    const std::vector<uint64_t> pairs = table.keys();
    const auto key_at = [&](size_t k) {
      return key_of_pair(narrow(pairs[k] >> 32), narrow(pairs[k]));
    };
    for (size_t k = 0; k < pairs.size(); ++k) {
      Bucket& bucket = buckets_[home(key_at(k))];
      const auto free = std::ranges::find(bucket.marks, 0U) - bucket.marks.begin();
      if (free == kWays) {
        bucket.marks.back() = kOverflowed;
      } else {
        bucket.marks[free] = mark_of(key_at(k)), bucket.counts[free] = table.at(k);
      }
    }
    for (size_t k = 0; k < pairs.size(); ++k) {
      if (buckets_[home(key_at(k))].marks.back() == kOverflowed) overflow_[key_at(k)] = table.at(k);
    }
  }

  void expect_get(Hash key) const { prefetch(&buckets_[home(key)]); }

  float get(Hash key) const {
    const Bucket& bucket = buckets_[home(key)];
    if (bucket.marks.back() == kOverflowed) return overflow_.get(key);
    const uint32_t mark = mark_of(key);
    int found = 0;
    for (int way = 1; way < kWays; ++way) found |= way & -(bucket.marks[way] == mark);
    return std::bit_cast<float>(std::bit_cast<uint32_t>(bucket.counts[found]) &
                                (0U - (bucket.marks[found] == mark)));
  }

  template <class Archive>
  void fields(Archive& archive) {
    archive(buckets_, overflow_);
    expect(!buckets_.empty(), "link counts");
  }

 private:
  static constexpr int kWays = 4;
  static constexpr uint32_t kOverflowed = 2;  // a key's mark is odd

  struct alignas(32) Bucket {
    std::array<uint32_t, kWays> marks{};
    std::array<float, kWays> counts{};
  };

  size_t home(Hash key) const { return place_among(key, buckets_.size()); }

  std::vector<Bucket> buckets_ = std::vector<Bucket>(1);
  Table<float> overflow_;
};

}  // namespace paramatch::learning
