#include "index/terms.h"

#include "support/ordering.h"

namespace paramatch {
namespace {

// Added one by one, long lists would overlap and overcount. Past this share they are merged.
constexpr std::size_t kMergedShare = 16;

bool ends_with(std::span<const List> lists, const Posting& posting) {
  return !lists.empty() && lists.back().entries.data() == posting.list.data();
}

bool holds(Row row, std::uint32_t entry) {
  bool is_held = has_entry(row.first, entry);
  for (const Bits* other : std::span(row.others, row.other_count))
    is_held |= has_entry(other, entry);
  return is_held;
}

}  // namespace

QueryWords::QueryWords(Tokens query) {
  keys.reserve(query.size()), places.reserve(query.size());
  for (std::uint32_t i = 0; i < query.size(); ++i) keys.push_back(pair_key(word_of(query[i]), i));
  sort_by_key(keys, [](std::uint64_t key) { return narrow(key >> 32); });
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

  const auto posting_of = [&](const QueryRules::Use& use) -> const Posting& {
    return (use.is_word ? by_word : by_phrase)[use.key];
  };

  // Steps that start at one query position exclude each other.
  struct Growth {
    int most = 0, most_if_frequent = 0, least = 0;
    std::uint32_t first_loss_slot = 0;
  };
  std::vector<Growth> growths(query_rules.uses().empty() ? 0 : n);
  bool has_rules = false;
  for (const QueryRules::Use& use : query_rules.uses()) {
    const Posting& posting = posting_of(use);
    const int own = posting.count > 0 ? use.growth() : 0;
    Growth& growth = growths[use.query.begin];
    growth.most = std::max(growth.most, own), growth.least = std::min(growth.least, own);
    growth.most_if_frequent =
        std::max(growth.most_if_frequent, posting.bitmap && use.covers ? own : 0);
    has_rules |= posting.count > 0;
  }
  std::size_t gained = 0;
  for (Growth& growth : growths) {
    growth.first_loss_slot = narrow(n + most_lost);
    gained += std::size_t(growth.most), most_lost += std::size_t(-growth.least);
    most_beyond_frequent += std::size_t(growth.most_if_frequent);
  }
  choose_window(*part.shard, n, gained, threshold);
  if (classes.empty()) return;

  std::vector<Source> sources;
  sources.reserve(2 * query_rules.uses().size());
  for (const QueryRules::Use& use : query_rules.uses()) {
    if (posting_of(use).count == 0) continue;
    if (use.covers) sources.push_back({&posting_of(use), use.query, false});
    if (use.growth() >= 0 || first_long_block == blocks.end) continue;
    const std::uint32_t first = growths[use.query.begin].first_loss_slot;
    sources.push_back({&posting_of(use), {first, first + std::uint32_t(-use.growth())}, true});
  }
  lists.reserve(n + query_rules.uses().size());
  const std::vector<Slot> slots = add_slots(has_rules ? n + most_lost : 0, sources);
  for (std::size_t k = n; k < slots.size(); ++k) {
    if (slots[k].count > 0) loss_rows.push_back(slots[k].row());
  }
  most_beyond_frequent += merged_.size();
  add_words(*part.shard, words, slots);

  most_covered = rows.size();
  for (const List& list : lists) most_covered += list.weight;
  most_covered = std::min(most_covered, n);
}

std::size_t Terms::lost_by_rows(std::uint32_t entry) const {
  std::size_t lost = 0;
  for (const Row row : loss_rows) lost += holds(row, entry);
  return lost;
}

void Terms::choose_window(const Shard& shard, std::size_t n, std::size_t gained, double threshold) {
  auto too_short = [&](const auto& of) {
    return double(of.length + gained) < threshold * double(n);
  };
  auto not_too_long = [&](const auto& of) {
    return threshold * (double(of.length) - double(most_lost)) <= double(n);
  };
  classes = shard.classes();
  auto first = std::partition_point(classes.begin(), classes.end(), too_short);
  classes = {first, std::partition_point(first, classes.end(), not_too_long)};
  if (classes.empty()) return;
  blocks = {narrow(classes.front().entries.begin / kBlockEntries),
            narrow(bitmap_words(classes.back().entries.end) / kBlockWords)};
  const auto is_short = [&](const auto& of) {
    return most_lost == 0 || threshold * (double(of.length) - double(n)) <= 1;
  };
  const auto first_long = std::ranges::partition_point(classes, is_short);
  first_long_block =
      first_long == classes.end() ? blocks.end : narrow(first_long->entries.begin / kBlockEntries);
}

std::vector<Terms::Slot> Terms::add_slots(std::size_t count, std::span<const Source> sources) {
  std::vector<Slot> slots(count);
  if (count == 0) return slots;
  // Sources of one phrase follow each other, and a slot takes the phrase once.
  auto for_each_new_slot = [&](const Source& source, auto visit) {
    for (std::size_t k = source.slots.begin; k < source.slots.end; ++k) {
      if (std::exchange(slots[k].last, source.posting) != source.posting) visit(slots[k]);
    }
  };
  std::size_t room = count;
  for (const Source& source : sources) {
    for_each_new_slot(source, [&, posting = source.posting](Slot& slot) {
      (posting->bitmap ? slot.mapped : slot.listed) += posting->count;
      if (posting->bitmap) ++slot.count, ++room;
    });
  }
  slot_bitmaps_.resize(room);
  const Bits** free = slot_bitmaps_.data();
  for (Slot& slot : slots) {
    slot.bitmaps = std::exchange(free, free + std::exchange(slot.count, 0) + 1);
    slot.last = nullptr;
    if (slot.listed * kMergedShare <= entries_) continue;
    // Not zeroed outside the window, so that those pages are never touched.
    slot.merged = merged_.emplace_back(new Bits[blocks.end * kBlockWords]).get();
    std::fill_n(slot.merged + blocks.begin * kBlockWords, blocks.size() * kBlockWords, 0);
    slot.bitmaps[slot.count++] = slot.merged;
    slot.mapped += slot.listed;
  }
  for (const Source& source : sources) {
    const Posting& posting = *source.posting;
    for_each_new_slot(source, [&](Slot& slot) {
      if (posting.bitmap) {
        slot.bitmaps[slot.count++] = posting.bitmap;
      } else if (slot.merged) {
        merge(slot.merged, posting.list);
      } else if (ends_with(lists, posting)) {
        ++(source.is_loss ? lists.back().loss : lists.back().weight);
      } else if (source.is_loss && ends_with(loss_lists, posting)) {
        ++loss_lists.back().weight;
      } else {
        (source.is_loss ? loss_lists : lists).push_back({posting.list, 1});
      }
    });
  }
  return slots;
}

// A word that stands r times in the query covers min(r, its count in the entry + those of its
// places that rules cover). Its kth posting holds the entries that have it more than k times, so
// its last posting can share a row with one rule's place. More places are simply added.
void Terms::add_words(const Shard& shard, const QueryWords& words, std::span<const Slot> slots) {
  const auto postings = shard.words().find_each(words.keys);
  std::vector<std::pair<std::size_t, Row>> sized;
  sized.reserve(postings.size() + slots.size());
  const Slot* rule = nullptr;
  for (std::size_t k = 0; k < postings.size(); ++k) {
    if (!slots.empty() && slots[words.places[k]].count > 0) {
      if (rule) sized.push_back({rule->mapped, rule->row()});
      rule = &slots[words.places[k]];
    }
    const Posting& posting = postings[k];
    const bool is_last =
        k + 1 == postings.size() || narrow(words.keys[k + 1]) != narrow(words.keys[k]);
    if (posting.bitmap && is_last && rule) {
      sized.push_back({rule->mapped + posting.count, {posting.bitmap, rule->bitmaps, rule->count}});
      rule = nullptr;
    } else if (posting.bitmap) {
      sized.push_back({posting.count, {posting.bitmap}});
    } else if (posting.count > 0) {
      lists.push_back({posting.list, 1});
    }
    if (is_last && rule) {
      sized.push_back({rule->mapped, rule->row()});
      rule = nullptr;
    }
  }
  sort_by_key(sized, [](const auto& row) { return narrow(row.first); });
  rows.reserve(sized.size());
  for (const auto& row : sized) rows.push_back(row.second);
}

void Terms::merge(Bits* bitmap, EntryList list) const {
  list.for_each(blocks.begin * kBlockEntries, blocks.end * kBlockEntries,
                [&](std::uint32_t entry) { set_entry(bitmap, entry); });
}

}  // namespace paramatch
