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

std::strong_ordering compare_words(Tokens a, Tokens b) {
  for (std::size_t k = 0; k < a.size(); ++k) {
    if (word_of(a[k]) != word_of(b[k])) return word_of(a[k]) <=> word_of(b[k]);
  }
  return std::strong_ordering::equal;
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
  index_words(lexicon.word_count());
}

void Shard::group_entries(const Lexicon& lexicon) {
  std::vector<Token> all;
  all.reserve(units_.forms.size());
  std::vector<std::uint32_t> starts{0};
  for (std::size_t u = 0; u < units_.size(); ++u) {
    lexicon.append_tokens(units_.forms_of(u), all);
    starts.push_back(narrow(all.size()));
  }
  auto tokens_of = [&](std::uint32_t u) {
    return Tokens(all).subspan(starts[u], starts[u + 1] - starts[u]);
  };

  // The length and the first words settle most comparisons without a visit to `all`.
  struct Key {
    std::uint64_t head, next;
    std::uint32_t unit;
  };
  std::vector<Key> keys(units_.size());
  for (std::uint32_t u = 0; u < keys.size(); ++u) {
    Tokens tokens = tokens_of(u);
    auto word = [&](std::size_t k) { return k < tokens.size() ? word_of(tokens[k]) : 0; };
    keys[u] = {pair_key(narrow(tokens.size()), word(0)), pair_key(word(1), word(2)), u};
  }
  std::sort(keys.begin(), keys.end(), [&](const Key& a, const Key& b) {
    if (a.head != b.head || a.next != b.next) {
      return a.head != b.head ? a.head < b.head : a.next < b.next;
    }
    Tokens x = tokens_of(a.unit), y = tokens_of(b.unit);
    if (auto order = compare_words(x, y); order != 0) return order < 0;
    auto [p, q] = std::mismatch(x.begin(), x.end(), y.begin());
    return p != x.end() ? *p < *q : a.unit > b.unit;
  });

  tokens_.reserve(all.size());
  Tokens last;
  for (const Key& key : keys) {
    Tokens tokens = tokens_of(key.unit);
    if (classes_.empty() || !std::equal(tokens.begin(), tokens.end(), last.begin(), last.end())) {
      std::uint32_t entry = narrow(entry_offsets_.size());
      if (classes_.empty() || tokens.size() != last.size()) {
        classes_.push_back({narrow(tokens.size()), {entry, entry}, narrow(tokens_.size())});
      }
      ++classes_.back().entries.end;
      entry_offsets_.push_back(narrow(entry_units_.size()));
      tokens_.append(tokens);
      last = tokens;
    }
    entry_units_.push_back(key.unit);
  }
  entry_offsets_.push_back(narrow(entry_units_.size()));
  tokens_.shrink_to_fit();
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
  words_.save(out);
}

Shard::Shard(ArchiveReader& in, const Lexicon& lexicon) {
  in.array(units_.ids), in.array(units_.contexts);
  in.array(units_.offsets), in.array(units_.forms);
  in.array(classes_);
  tokens_.load(in, lexicon.word_count());
  in.array(entry_offsets_), in.array(entry_units_);
  check(lexicon);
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
