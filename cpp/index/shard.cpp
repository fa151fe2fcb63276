#include "index/shard.h"

#include <numeric>

#include "distance/word_table.h"

namespace paramatch {
namespace {

UnitList sorted_by_id(UnitList units) {
  if (!std::is_sorted(units.ids.begin(), units.ids.end())) {
    std::vector<std::size_t> order(units.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](auto a, auto b) { return units.ids[a] < units.ids[b]; });
    UnitList sorted;
    for (std::size_t unit : order) sorted.copy_unit(units, unit);
    units = std::move(sorted);
  }
  units.ids.shrink_to_fit(), units.contexts.shrink_to_fit();
  units.offsets.shrink_to_fit(), units.forms.shrink_to_fit();
  return units;
}

}  // namespace

void UnitList::end_unit(UnitId id, Context context) {
  if (context.parts != Context().parts) contexts.resize(size()), contexts.push_back(context);
  ids.push_back(id);
  offsets.push_back(narrow(forms.size()));
}

void UnitList::copy_unit(const UnitList& from, std::size_t unit) {
  auto copied = from.forms_of(unit);
  forms.insert(forms.end(), copied.begin(), copied.end());
  end_unit(from.ids[unit], from.context_of(unit));
}

// add_keys(tokens, builder) gives each entry its keys.
template <class Visit>
Postings Shard::index_entries(Visit add_keys) const {
  Postings::Builder builder;
  std::vector<Token> room;
  for (const LengthClass& of : classes_) {
    for (std::size_t entry = of.entries.begin; entry < of.entries.end; ++entry) {
      add_keys(tokens_.unpack(of.tokens_of(entry), room), builder);
      builder.end_entry();
    }
  }
  return std::move(builder).finish();
}

Shard::Shard(UnitList units, const Lexicon& lexicon) : units_(sorted_by_id(std::move(units))) {
  group_entries(lexicon);
  summarise_blocks();
  index_words(lexicon.word_count());
}

void Shard::group_entries(const Lexicon& lexicon) {
  UnitTokens all;
  all.tokens.reserve(units_.forms.size());
  for (std::size_t u = 0; u < units_.size(); ++u) {
    lexicon.append_tokens(units_.forms_of(u), all.tokens);
    all.starts.push_back(narrow(all.tokens.size()));
  }
  const EntryOrder order(all, lexicon.word_count());
  tokens_.reserve(all.tokens.size()), frequent_tokens_.reserve(order.entries.size());
  for (const auto& [units, length, frequent_tokens] : order.entries) {
    const std::uint32_t entry = narrow(entry_offsets_.size());
    if (classes_.empty() || length != classes_.back().length)
      classes_.push_back({length, {entry, entry}, narrow(tokens_.size())});
    ++classes_.back().entries.end;
    entry_offsets_.push_back(narrow(entry_units_.size()));
    entry_units_.insert(entry_units_.end(), order.units.begin() + units.begin,
                        order.units.begin() + units.end);
    tokens_.append(all.of(entry_units_.back()));
    frequent_tokens_.push_back(frequent_tokens);
  }
  entry_offsets_.push_back(narrow(entry_units_.size()));
  tokens_.shrink_to_fit();
}

void Shard::summarise_blocks() {
  most_frequent_tokens_.resize(bitmap_words(entry_count()) / kBlockWords);
  for (std::size_t entry = 0; entry < entry_count(); ++entry) {
    std::uint16_t& most = most_frequent_tokens_[entry / kBlockEntries];
    most = std::max(most, frequent_tokens_[entry]);
  }
}

Span Shard::entries_with_frequent(std::uint32_t count, const LengthClass& of) const {
  const auto all = frequent_tokens_.begin();
  const auto [first, last] = std::equal_range(all + of.entries.begin, all + of.entries.end, count);
  return {narrow(std::size_t(first - all)), narrow(std::size_t(last - all))};
}

void Shard::index_words(std::size_t word_count) {
  WordTable seen(word_count);
  words_ = index_entries([&](Tokens tokens, Postings::Builder& builder) {
    for (Token token : tokens) builder.add(word_key(word_of(token), seen[word_of(token)]++));
    for (Token token : tokens) seen[word_of(token)] = 0;
  });
}

Postings Shard::index_phrases(const RuleSet& rules) const {
  return index_entries([&](Tokens tokens, Postings::Builder& builder) {
    rules.for_each_phrase(tokens, [&](std::size_t, PhraseId phrase) {
      // A single word has its postings already.
      if (rules.length(phrase) > 1 && !rules.rules_for_stored_phrase(phrase).empty())
        builder.add(phrase);
    });
  });
}

std::uint32_t Shard::find_unit(UnitId id) const {
  auto found = std::lower_bound(units_.ids.begin(), units_.ids.end(), id);
  if (found == units_.ids.end() || *found != id) return kAbsent;
  return static_cast<std::uint32_t>(found - units_.ids.begin());
}

Span Shard::tokens_of(std::size_t entry) const {
  auto before = [&](const LengthClass& of) { return of.entries.end <= entry; };
  return std::partition_point(classes_.begin(), classes_.end(), before)->tokens_of(entry);
}

void Shard::save(ArchiveWriter& out) const {
  out.array(units_.ids), out.array(units_.contexts);
  out.array(units_.offsets), out.array(units_.forms);
  out.array(classes_), tokens_.save(out), out.array(entry_offsets_), out.array(entry_units_);
  out.array(frequent_tokens_);
  words_.save(out);
}

Shard::Shard(ArchiveReader& in, const Lexicon& lexicon) {
  in.array(units_.ids), in.array(units_.contexts);
  in.array(units_.offsets), in.array(units_.forms);
  in.array(classes_);
  tokens_.load(in, lexicon.word_count());
  in.array(entry_offsets_), in.array(entry_units_), in.array(frequent_tokens_);
  check(lexicon);
  summarise_blocks();
  words_.load(in, entry_count());
}

// Enough that no search can read out of bounds; the checksums catch the rest.
void Shard::check(const Lexicon& lexicon) const {
  const std::size_t count = units_.size();
  expect(count <= kMaxShardUnits && units_.contexts.size() <= count &&
             std::is_sorted(units_.ids.begin(), units_.ids.end()) &&
             partitions(units_.offsets, count, units_.forms.size()) &&
             (count == 0 || lexicon.form_count() > 0),
         "units");
  std::vector<std::size_t> lengths(count);
  for (std::size_t u = 0; u < count; ++u) {
    lengths[u] = count_forms(units_.forms_of(u));
    expect(lengths[u] > 0, "unit length");
  }
  expect(!entry_offsets_.empty() && entry_count() <= count && entry_units_.size() == count &&
             frequent_tokens_.size() == entry_count() &&
             partitions(entry_offsets_, entry_count(), count) && all_below(entry_units_, count),
         "entries");
  std::size_t entry = 0, token = 0, shortest = 0;
  for (const LengthClass& of : classes_) {
    expect(of.entries.begin == entry && of.entries.end > entry && of.entries.end <= entry_count() &&
               of.first_token == token && of.length >= shortest && of.length <= kMaxSegmentChars,
           "length class");
    for (; entry < of.entries.end; ++entry, token += of.length) {
      for (std::uint32_t unit : units_of(entry)) {
        expect(lengths[unit] == of.length + 1, "entry length");
      }
    }
    shortest = of.length + 1;
  }
  expect(entry == entry_count() && token == tokens_.size(), "length classes");
}

}  // namespace paramatch
