// A memory at one moment: what was learned from it, less the units removed, plus those added.
#pragma once

#include "learning/model/recent_units.h"

namespace paramatch::learning {

// It never changes, so requests take no lock. A change makes a new one that shares most of this.
class MemoryState {
 public:
  explicit MemoryState(std::shared_ptr<const Statistics> learned)
      : statistics(std::move(learned)) {}

  MemoryState with_added(std::vector<UnitText> units) const;
  MemoryState without(std::vector<int64_t> ids) const;

  // `unit` is a position in the learned bitext.
  bool is_removed(uint32_t unit) const { return removed_ && removed_->units[unit]; }
  // False if only removed units had this word in their targets, also once they are purged.
  bool has_target_word(WordId word) const {
    return (removed_ ? removed_->target_counts.get(word) : 0) < statistics->target_counts[word];
  }
  size_t removed_count() const { return removed_ ? removed_->count : 0; }
  UnitNumbers units_left() const;
  // The statistics with no text of the removed units, to be saved.
  std::shared_ptr<const Statistics> purged() const;

  std::shared_ptr<const Statistics> statistics;
  std::shared_ptr<const RecentUnits> recent = std::make_shared<RecentUnits>();

 private:
  struct Removed {
    std::vector<bool> units;
    Table<uint32_t> target_counts{};
    size_t count = 0;
  };

  std::shared_ptr<const Removed> removed_;
};

// A unit in one of a request's memories.
struct UnitRef {
  int memory = -1;
  int64_t id = 0;
};

// The memories of one request, acting as one. All supply phrases. The word ids, the lexicon and the
// language models are those of the base memory.
struct MemorySet {
  std::vector<MemoryState> memories;
  int base = 0;
  int job = -1;  // the memory of the job in hand, if there is one

  const Statistics& statistics() const { return *memories[base].statistics; }
  bool has_target_word(WordId word) const { return memories[base].has_target_word(word); }
};

}  // namespace paramatch::learning
