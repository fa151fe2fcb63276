#include "index/entry_order.h"

#include "distance/word_table.h"
#include "index/postings.h"
#include "support/ordering.h"

namespace paramatch {
namespace {

// By length and tokens, and then the newest first.
std::vector<std::uint32_t> sorted_units(const UnitTokens& all) {
  // The length and the first words settle most comparisons without a visit to `all`.
  struct Key {
    std::uint64_t head, next;
    std::uint32_t unit;
  };
  std::vector<Key> keys(all.size());
  for (std::uint32_t u = 0; u < keys.size(); ++u) {
    Tokens tokens = all.of(u);
    auto word = [&](std::size_t k) { return k < tokens.size() ? word_of(tokens[k]) : 0; };
    keys[u] = {pair_key(narrow(tokens.size()), word(0)), pair_key(word(1), word(2)), u};
  }
  std::sort(keys.begin(), keys.end(), [&](const Key& a, const Key& b) {
    if (a.head != b.head || a.next != b.next) {
      return a.head != b.head ? a.head < b.head : a.next < b.next;
    }
    Tokens x = all.of(a.unit), y = all.of(b.unit);
    if (auto order = compare_words(x, y); order != 0) return order < 0;
    auto [p, q] = std::mismatch(x.begin(), x.end(), y.begin());
    return p != x.end() ? *p < *q : a.unit > b.unit;
  });
  std::vector<std::uint32_t> units(keys.size());
  std::ranges::transform(keys, units.begin(), &Key::unit);
  return units;
}

// `is_first` picks one unit of each entry. They are read in their own order, which is quicker.
std::vector<std::uint16_t> frequent_tokens_by_unit(const UnitTokens& all,
                                                   const std::vector<bool>& is_first,
                                                   std::size_t entries, std::size_t word_count) {
  const std::size_t enough = Postings::least_dense(entries);
  WordTable holders(word_count), seen(word_count);
  for (std::size_t u = 0; u < all.size(); ++u) {
    if (!is_first[u]) continue;
    for (const Token token : all.of(u)) {
      const bool is_new = std::exchange(seen[word_of(token)], 1) == 0;
      holders[word_of(token)] += is_new & (holders[word_of(token)] < enough);
    }
    for (const Token token : all.of(u)) seen[word_of(token)] = 0;
  }
  std::vector<std::uint16_t> counts(all.size());
  for (std::size_t u = 0; u < all.size(); ++u) {
    for (const Token token : all.of(u)) counts[u] += holders[word_of(token)] == enough;
  }
  for (const Token token : all.tokens) holders[word_of(token)] = 0;
  return counts;
}

}  // namespace

std::strong_ordering compare_words(Tokens a, Tokens b) {
  for (std::size_t k = 0; k < a.size(); ++k) {
    if (word_of(a[k]) != word_of(b[k])) return word_of(a[k]) <=> word_of(b[k]);
  }
  return std::strong_ordering::equal;
}

EntryOrder::EntryOrder(const UnitTokens& all, std::size_t word_count) : units(sorted_units(all)) {
  std::vector<bool> is_first(units.size());
  for (std::uint32_t k = 0; k < units.size(); ++k) {
    const Tokens tokens = all.of(units[k]);
    if (k == 0 || !std::ranges::equal(tokens, all.of(units[k - 1]))) {
      entries.push_back({{k, k}, static_cast<std::uint16_t>(tokens.size()), 0});
      is_first[units[k]] = true;
    }
    ++entries.back().units.end;
  }
  const auto counts = frequent_tokens_by_unit(all, is_first, entries.size(), word_count);
  for (Entry& entry : entries) entry.frequent_tokens = counts[units[entry.units.begin]];
  sort_by_key(entries, [](const Entry& entry) { return entry.frequent_tokens; });
  sort_by_key(entries, [](const Entry& entry) { return entry.length; });
}

}  // namespace paramatch
