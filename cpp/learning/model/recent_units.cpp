#include "learning/model/recent_units.h"

namespace paramatch::learning {

RecentUnit::RecentUnit(UnitText unit, const Vocabulary& vocabulary) : text(std::move(unit)) {
  const Segment source(text.source, kSource, vocabulary);
  if (source.size() > kMaxAlignedTokens) return;
  for (int at = 0; at < source.size(); ++at) keys.push_back(phrase_key(source, at));
}

std::shared_ptr<const SegmentPair> RecentUnit::aligned(
    const std::shared_ptr<const Statistics>& by) const {
  if (const std::scoped_lock lock(mutex_); aligned_by_.lock() == by) return pair_;
  // With no lock held: the tokenizer may wait for Python.
  auto pair = std::make_shared<const SegmentPair>(by->aligned(text.source, text.target));
  const std::scoped_lock lock(mutex_);
  aligned_by_ = by;
  return pair_ = pair;
}

void RecentUnits::append(std::shared_ptr<const RecentUnit> unit) {
  for (std::vector<uint64_t>& filter : filters_) filter.push_back(0);
  for (const uint32_t key : unit->keys) filters_[key % kFilterWords].back() |= bits_of(key);
  units_.push_back(std::move(unit));
}

void RecentUnits::add(std::vector<UnitText> units, const Vocabulary& vocabulary) {
  for (UnitText& unit : units) append(std::make_shared<RecentUnit>(std::move(unit), vocabulary));
  if (size() <= kMostRecentUnits) return;
  const auto excess = static_cast<std::ptrdiff_t>(size() - kMostRecentUnits);
  units_.erase(units_.begin(), units_.begin() + excess);
  for (auto& filter : filters_) filter.erase(filter.begin(), filter.begin() + excess);
}

RecentUnits RecentUnits::without(const std::vector<int64_t>& sorted_ids) const {
  RecentUnits kept;
  for (const auto& unit : units_) {
    if (!std::ranges::binary_search(sorted_ids, unit->text.id)) kept.append(unit);
  }
  return kept;
}

}  // namespace paramatch::learning
