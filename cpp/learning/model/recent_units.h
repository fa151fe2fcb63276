// The units that a memory has gained since it was learned, or all of one that never was.
#pragma once

#include <mutex>

#include "learning/model/statistics.h"

namespace paramatch::learning {

constexpr size_t kMostRecentUnits = 10'000;

// Equal for words that are spelled alike and for values of one kind, whatever the vocabulary.
inline uint32_t phrase_key(const Segment& segment, int at) {
  return segment.parts[at].is_value() ? segment.tokens[at].word : narrow(segment.parts[at].key);
}

class RecentUnit {
 public:
  RecentUnit(UnitText unit, const Vocabulary& vocabulary);

  // In the word ids of these statistics, which may be another memory's. The links are kept in RAM
  // for as long as the same statistics are asked for, and serve no others.
  std::shared_ptr<const SegmentPair> aligned(const std::shared_ptr<const Statistics>& by) const;

  const UnitText text;
  std::vector<uint32_t> keys;  // of its source

 private:
  mutable std::mutex mutex_;
  mutable std::weak_ptr<const Statistics> aligned_by_;
  mutable std::shared_ptr<const SegmentPair> pair_;
};

// Oldest first. Copies share the units.
class RecentUnits {
 public:
  // Past kMostRecentUnits, the oldest leave.
  void add(std::vector<UnitText> units, const Vocabulary& vocabulary);
  RecentUnits without(const std::vector<int64_t>& sorted_ids) const;

  size_t size() const { return units_.size(); }
  const RecentUnit& operator[](size_t unit) const { return *units_[unit]; }
  // False only if its source lacks the key.
  bool may_have(size_t unit, uint32_t key) const {
    const uint64_t bits = bits_of(key);
    return (filters_[key % kFilterWords][unit] & bits) == bits;
  }

 private:
  static constexpr size_t kFilterWords = 8;
  static uint64_t bits_of(uint32_t key) {
    return uint64_t{1} << (key >> 3 & 63) | uint64_t{1} << (key >> 9 & 63);
  }
  void append(std::shared_ptr<const RecentUnit> unit);

  std::vector<std::shared_ptr<const RecentUnit>> units_;
  // A Bloom filter for each unit, laid out so that looking for one key reads one array.
  std::array<std::vector<uint64_t>, kFilterWords> filters_;
};

}  // namespace paramatch::learning
