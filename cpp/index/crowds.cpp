#include "index/crowds.h"

#include <algorithm>
#include <numeric>

#include "index/shard.h"

namespace paramatch {

Crowd::Crowd(const UnitList& units, std::span<const std::uint32_t> members, const Lexicon& lexicon)
    : members_(members.begin(), members.end()) {
  std::vector<Spelling> first, own;
  lexicon.spell(units.forms_of(members[0]), first);
  std::vector<bool> varies(first.size());
  for (std::uint32_t unit : members) {
    lexicon.spell(units.forms_of(unit), own);
    for (std::size_t k = 0; k < own.size(); ++k) {
      if (own[k].folded != first[k].folded) varies[k] = true;
    }
  }
  for (std::uint32_t k = 0; k < varies.size(); ++k) {
    if (varies[k]) columns_.push_back({k, {}, {}});
  }

  std::map<std::vector<std::uint32_t>, Variant> by_spelling;
  std::vector<std::uint32_t> key;
  for (std::uint32_t unit : members) {
    lexicon.spell(units.forms_of(unit), own);
    key.clear();
    for (std::size_t k = 0; k < own.size(); ++k) {
      key.insert(key.end(), {own[k].gap, own[k].spacing, own[k].tags});
      if (!varies[k]) key.insert(key.end(), {own[k].cased, own[k].raw});
    }
    by_spelling[key].push_back(unit);
    for (Column& column : columns_) column.values.push_back(own[column.position].folded);
  }
  for (auto& variant : by_spelling) variants_.push_back(std::move(variant.second));
  for (Column& column : columns_) {
    column.order.resize(members.size());
    std::iota(column.order.begin(), column.order.end(), 0u);
    std::ranges::sort(column.order, {}, [&](std::uint32_t k) { return column.values[k]; });
  }
}

void Crowd::add_agreeing(const Alignment& alignment, Spellings query,
                         std::vector<std::uint32_t>& units) const {
  std::vector<std::pair<const Column*, std::uint32_t>> wanted;
  std::span<const std::uint32_t> fewest;
  for (const Link& link : alignment.links) {
    if (link.kind != Link::kSame) continue;
    auto column = std::ranges::lower_bound(columns_, link.stored.begin, {}, &Column::position);
    if (column == columns_.end() || column->position != link.stored.begin) continue;
    const std::uint32_t value = query[link.query.begin].folded;
    auto first = std::partition_point(column->order.begin(), column->order.end(),
                                      [&](std::uint32_t k) { return column->values[k] < value; });
    auto last = std::partition_point(first, column->order.end(),
                                     [&](std::uint32_t k) { return column->values[k] == value; });
    if (wanted.empty() || std::size_t(last - first) < fewest.size()) fewest = {first, last};
    wanted.emplace_back(&*column, value);
  }
  for (std::uint32_t k : fewest) {
    auto agrees = [&](const auto& one) { return one.first->values[k] == one.second; };
    if (std::ranges::all_of(wanted, agrees)) units.push_back(members_[k]);
  }
}

void Crowd::disagree(std::vector<Spelling>& stored, Spellings query) const {
  std::uint32_t unlike = 0;
  while (std::ranges::find(query, unlike, &Spelling::folded) != query.end()) ++unlike;
  for (const Column& column : columns_) stored[column.position].folded = unlike;
}

const Crowd& Crowds::of(std::size_t entry, const UnitList& units,
                        std::span<const std::uint32_t> members, const Lexicon& lexicon) {
  std::scoped_lock lock(mutex_);
  return by_entry_.try_emplace(entry, units, members, lexicon).first->second;
}

}  // namespace paramatch
