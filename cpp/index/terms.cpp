#include "index/terms.h"

#include <numeric>

namespace paramatch {
namespace {

// Added one by one, long lists would overlap and overcount. Past this share they are merged.
constexpr std::size_t kMergedShare = 32;

int growth(const QueryRules::Use& use) { return int(use.query.size()) - use.words; }

}  // namespace

QueryWords::QueryWords(Tokens query) {
  for (std::uint32_t i = 0; i < query.size(); ++i) keys.push_back(pair_key(word_of(query[i]), i));
  std::sort(keys.begin(), keys.end());
  WordId last = kAbsent;
  std::uint32_t earlier = 0;
  for (std::uint64_t& key : keys) {
    const WordId word = narrow(key >> 32);
    earlier = std::exchange(last, word) == word ? earlier + 1 : 0;
    places.push_back(narrow(std::exchange(key, Shard::word_key(word, earlier))));
  }
}

Terms::Terms(const Partition& part, const QueryWords& words, const QueryRules& query_rules,
             double threshold)
    : entries_(part.shard->entry_count()) {
  const std::size_t n = words.keys.size();
  const auto by_word = part.shard->words().find_each(query_rules.stored_words());
  const auto by_phrase = part.phrases->find_each(query_rules.stored_phrases());

  // Steps that start at one query position exclude each other.
  std::vector<std::uint32_t> longer(n), shorter(n + 1);
  std::vector<Source> sources;
  for (const QueryRules::Use& use : query_rules.uses()) {
    const Posting& posting = (use.is_word ? by_word : by_phrase)[use.key];
    if (posting.count == 0) continue;
    sources.push_back({posting, &use, use.query});
    std::uint32_t& most = (growth(use) > 0 ? longer : shorter)[use.query.begin];
    most = std::max(most, std::uint32_t(std::abs(growth(use))));
  }
  std::exclusive_scan(shorter.begin(), shorter.end(), shorter.begin(), 0u);
  most_lost = shorter.back();
  choose_window(*part.shard, n, std::accumulate(longer.begin(), longer.end(), 0u), threshold);
  if (classes.empty()) return;

  add_words(*part.shard, words, add_slots(sources.empty() ? 0 : n, sources, rewritten));
  std::erase_if(sources, [](const Source& source) { return growth(*source.use) >= 0; });
  for (Source& source : sources) {
    const std::uint32_t first = shorter[source.use->query.begin];
    source.slots = {first, first + std::uint32_t(-growth(*source.use))};
  }
  add_slots(most_lost, sources, lost);

  largest_sum = covered.rows.size() + lost.rows.size();
  for (const Sum* sum : {&covered, &rewritten, &lost}) {
    for (const List& list : sum->lists) largest_sum += list.weight;
  }
}

void Terms::choose_window(const Shard& shard, std::size_t n, std::size_t gain, double threshold) {
  auto too_short = [&](const auto& of) { return double(of.length + gain) < threshold * double(n); };
  auto not_too_long = [&](const auto& of) {
    return threshold * (double(of.length) - double(most_lost)) <= double(n);
  };
  classes = shard.classes();
  auto first = std::partition_point(classes.begin(), classes.end(), too_short);
  classes = {first, std::partition_point(first, classes.end(), not_too_long)};
  if (classes.empty()) return;
  blocks = {narrow(classes.front().entries.begin / kBlockEntries),
            narrow(bitmap_words(classes.back().entries.end) / kBlockWords)};
}

std::vector<Terms::Slot> Terms::add_slots(std::size_t count, std::span<const Source> sources,
                                          Sum& sum) {
  std::vector<Slot> slots(count);
  // Sources of one phrase follow each other, and a slot takes the phrase once.
  auto for_each_new_slot = [&](const Source& source, auto visit) {
    for (std::size_t k = source.slots.begin; k < source.slots.end; ++k) {
      if (std::exchange(slots[k].last, source.use->stored) != source.use->stored) visit(slots[k]);
    }
  };
  std::size_t room = 2 * count;
  for (const Source& source : sources) {
    for_each_new_slot(source, [&, posting = &source.posting](Slot& slot) {
      (posting->bitmap ? slot.mapped : slot.listed) += posting->count;
      if (posting->bitmap) ++slot.count, ++room;
    });
  }
  const Bits** free = pointers_.emplace_back(room).data();
  for (Slot& slot : slots) {
    slot.bitmaps = std::exchange(free, free + std::exchange(slot.count, 0) + 2);
    slot.last = kAbsent;
    if (slot.listed * kMergedShare <= entries_) continue;
    // Not zeroed outside the window, so that those pages are never touched.
    slot.merged = merged_.emplace_back(new Bits[blocks.end * kBlockWords]).get();
    std::fill_n(slot.merged + blocks.begin * kBlockWords, blocks.size() * kBlockWords, 0);
    slot.bitmaps[slot.count++] = slot.merged;
    slot.mapped += slot.listed;
  }
  for (const Source& source : sources) {
    const Posting& posting = source.posting;
    for_each_new_slot(source, [&](Slot& slot) {
      if (posting.bitmap) {
        slot.bitmaps[slot.count++] = posting.bitmap;
      } else if (slot.merged) {
        merge(slot.merged, posting.list);
      } else if (!sum.lists.empty() && sum.lists.back().entries.data() == posting.list.data()) {
        ++sum.lists.back().weight;
      } else {
        sum.lists.push_back({posting.list, 1});
      }
    });
  }
  for (const Slot& slot : slots) {
    if (slot.count > 0) sum.rows.push_back({slot.bitmaps, slot.count});
  }
  return slots;
}

// A word that stands r times in the query covers min(r, its count in the entry + those of its
// places that rules cover). Its kth posting holds the entries that have it more than k times, so
// its last posting can share a row with one rule's place. More places are simply added.
void Terms::add_words(const Shard& shard, const QueryWords& words, std::span<const Slot> by_rule) {
  const auto postings = shard.words().find_each(words.keys);
  const Bits** alone = pointers_.emplace_back(postings.size()).data();
  std::vector<std::pair<std::size_t, Row>> rows;
  rows.reserve(postings.size() + by_rule.size());
  covered.lists.reserve(postings.size());
  const Slot* rule = nullptr;
  for (std::size_t k = 0; k < postings.size(); ++k) {
    if (!by_rule.empty() && by_rule[words.places[k]].count > 0) {
      if (rule) rows.push_back({rule->mapped, {rule->bitmaps, rule->count}});
      rule = &by_rule[words.places[k]];
    }
    const Posting& posting = postings[k];
    const bool is_last =
        k + 1 == postings.size() || narrow(words.keys[k + 1]) != narrow(words.keys[k]);
    if (posting.bitmap && is_last && rule) {
      rule->bitmaps[rule->count] = posting.bitmap;
      rows.push_back({rule->mapped + posting.count, {rule->bitmaps, rule->count + 1}});
      rule = nullptr;
    } else if (posting.bitmap) {
      rows.push_back({posting.count, {&(alone[k] = posting.bitmap), 1}});
    } else if (posting.count > 0) {
      covered.lists.push_back({posting.list, 1});
    }
    if (is_last && rule) {
      rows.push_back({rule->mapped, {rule->bitmaps, rule->count}});
      rule = nullptr;
    }
  }
  std::ranges::sort(rows, {}, [](const auto& row) { return row.first; });
  std::ranges::sort(covered.lists, {}, [](const List& list) { return list.entries.size(); });
  covered.rows.reserve(rows.size());
  for (const auto& row : rows) covered.rows.push_back(row.second);
}

void Terms::merge(Bits* bitmap, std::span<const std::uint32_t> list) const {
  const std::size_t begin = blocks.begin * kBlockEntries, end = blocks.end * kBlockEntries;
  for (std::size_t k = first_from(list, 0, begin); k < list.size() && list[k] < end; ++k) {
    bitmap[list[k] / 64] |= Bits{1} << list[k] % 64;
  }
}

}  // namespace paramatch
