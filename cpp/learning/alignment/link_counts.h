// A count for each pair of stems, found without the branches of probing, which the aligner would
// mispredict for most pairs of words. Each source stem has its own buckets: most have so few that a
// whole sentence is looked up in a cache line or two.
#pragma once

#include <array>

#include "learning/corpus/vocabulary.h"

namespace paramatch::learning {

class LinkCounts {
  static constexpr int kWays = 4;

  struct alignas(32) Bucket {
    std::array<uint32_t, kWays> marks{};
    std::array<float, kWays> counts{};

    float count_of(uint32_t mark) const {
#ifdef __GNUC__  // it does not find these vectors by itself
      using Four [[gnu::vector_size(16)]] = uint32_t;
      const auto halves = std::bit_cast<std::array<uint64_t, 2>>(
          std::bit_cast<Four>(counts) & (std::bit_cast<Four>(marks) == mark));
      const uint64_t both = halves[0] | halves[1];
      return std::bit_cast<float>(narrow(both | both >> 32));
#else
      float count = 0;
      for (int way = 0; way < kWays; ++way) count += counts[way] * (marks[way] == mark);
      return count;
#endif
    }
  };

 public:
  // The counts of one source stem.
  class Row {
   public:
    void expect_get(WordId target) const { prefetch(&buckets_[home(target)]); }

    float get(WordId target) const {
      const Bucket& bucket = buckets_[home(target)];
      if (bucket.marks.back() == kOverflowed) return overflow_->get(pair_key(source_, target));
      return bucket.count_of(mark_of_stem(target));
    }

   private:
    friend LinkCounts;

    size_t home(WordId target) const { return uint64_t{target * 0x9E3779B1U} * size_ >> 32; }

    const Bucket* buckets_;
    const Table<float>* overflow_;
    uint32_t size_;
    WordId source_;
  };

  LinkCounts() = default;
  // The table's keys are pairs of a source stem and a target stem.
  explicit LinkCounts(const Table<float>& table);

  Row row(WordId source) const {
    const size_t at = std::min<size_t>(source, starts_.size() - 2);
    Row row;
    row.buckets_ = &buckets_[starts_[at]], row.size_ = starts_[at + 1] - starts_[at];
    row.overflow_ = &overflow_, row.source_ = source;
    return row;
  }

  template <class Archive>
  void fields(Archive& archive) {
    archive(starts_, buckets_, overflow_);
    expect(starts_.size() > 1 && starts_.back() == buckets_.size() &&
               std::ranges::adjacent_find(starts_, std::greater_equal()) == starts_.end(),
           "link counts");
  }

 private:
  static constexpr uint32_t kOverflowed = UINT32_MAX;

  static uint32_t mark_of_stem(WordId target) { return target + 1; }

  // By source stem. The last row is empty, and stands for all later stems.
  std::vector<uint32_t> starts_{0, 1};
  std::vector<Bucket> buckets_ = std::vector<Bucket>(1);
  Table<float> overflow_;
};

}  // namespace paramatch::learning
