#include "learning/model/memory_state.h"

namespace paramatch::learning {

MemoryState MemoryState::with_added(std::vector<UnitText> units) const {
  auto more = std::make_shared<RecentUnits>(*recent);
  more->add(std::move(units), statistics->vocabulary());
  MemoryState next = *this;
  next.recent = std::move(more);
  return next;
}

MemoryState MemoryState::without(std::vector<int64_t> ids) const {
  std::ranges::sort(ids);
  const Bitext& bitext = *statistics->bitext;
  auto removed =
      std::make_shared<Removed>(removed_ ? *removed_ : Removed{std::vector<bool>(bitext.size())});
  for (const int64_t id : ids) {
    const auto unit =
        static_cast<size_t>(std::ranges::lower_bound(bitext.ids, id) - bitext.ids.begin());
    if (unit == bitext.size() || bitext.ids[unit] != id || removed->units[unit]) continue;
    removed->units[unit] = true;
    ++removed->count;
    for (const CorpusToken& token : bitext.target(unit)) ++removed->target_counts[token.word];
  }
  MemoryState next(statistics);
  next.recent = std::make_shared<RecentUnits>(recent->without(ids));
  if (removed->count) next.removed_ = std::move(removed);
  return next;
}

UnitNumbers MemoryState::units_left() const {
  UnitNumbers units = statistics->bitext->all_units();
  std::erase_if(units, [&](uint32_t unit) { return is_removed(unit); });
  return units;
}

std::shared_ptr<const Statistics> MemoryState::purged() const {
  if (!removed_) return statistics;
  auto copy = std::make_shared<Statistics>(*statistics);
  copy->bitext = std::make_shared<Bitext>(*statistics->bitext);
  const UnitNumbers units = units_left();
  copy->bitext->keep_text_of(units);
  copy->phrases = SuffixArray(*copy->bitext, units);
  for (const uint64_t word : removed_->target_counts.keys()) {
    if (word != kBoundary) copy->target_counts[word] -= removed_->target_counts.get(word);
  }
  return copy;
}

}  // namespace paramatch::learning
