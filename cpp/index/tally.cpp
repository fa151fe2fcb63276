#include "index/tally.h"

namespace paramatch {
namespace {

constexpr std::size_t kListsAhead = 4, kLineEntries = 32, kEntriesAhead = 2 * kLineEntries;
constexpr std::size_t kLargestByte = 255;

void expect_read(const EntryList::Code* places) {
  for (std::size_t k = 0; k <= kEntriesAhead; k += kLineEntries) prefetch(places, k);
}

}  // namespace

Tally::Tally(const CounterOps& ops, std::size_t query_length)
    // Counts grow for only about a third of the way.
    : ops_(ops), is_wide_(query_length > 3 << kNarrowPlanes) {}

void Tally::start(std::span<const List> lists, std::span<const Row> rows, std::size_t first_block) {
  lists_.clear();
  lists_.reserve(lists.size());
  for (const List& list : lists) lists_.push_back({list});
  seek(first_block);
  rows_.clear(), fillers_ = 0;
  add_rows(rows);
  blocks_.end = narrow(first_block);
}

// Drops what lies before `block`. The lists go in step, so that their cache misses overlap.
void Tally::seek(std::size_t block) {
  std::size_t longest = 0;
  for (std::size_t section = 0; section * kSectionBlocks < block; ++section) {
    longest = 0;
    for (Cursor& list : lists_) {
      list.run = list.later.entries.take(section);
      prefetch(list.later.entries.data());
      longest = std::max(longest, list.run.size());
    }
  }
  const std::size_t place = block % kSectionBlocks * kBlockEntries;
  for (std::size_t stride = std::bit_floor(longest); stride > 0 && place > 0; stride /= 2) {
    for (Cursor& list : lists_) {
      if (list.run.empty()) continue;
      const std::size_t ahead = std::min(stride, list.run.size());
      list.run = list.run.subspan(ahead & (0 - std::size_t{list.run[ahead - 1] < place}));
    }
  }
}

void Tally::add_losses(std::span<const Row> rows) {
  for (Cursor& list : lists_) list.later.weight += list.later.loss;
  add_rows(rows);
}

void Tally::add_rows(std::span<const Row> rows) {
  rows_.resize(rows_.size() - fillers_);
  rows_.reserve(rows_.size() + rows.size() + kRowGroup);
  rows_.insert(rows_.begin(), rows.begin(), rows.end());
  fillers_ = narrow((0 - rows_.size()) % kRowGroup);
  rows_.resize(rows_.size() + fillers_, Row{nullptr, 0});
}

void Tally::count(std::size_t end_block, std::span<const Need> needs,
                  std::vector<Survivor>& survivors) {
  blocks_ = {blocks_.end, narrow(end_block)};
  if (blocks_.begin % kSectionBlocks == 0) {
    for (Cursor& list : lists_) list.run = list.later.entries.take(blocks_.begin / kSectionBlocks);
  }
  for (std::size_t k = 0; k < std::min(lists_.size(), kListsAhead); ++k)
    expect_read(lists_[k].run.data());
  give_head_starts(needs);
  for (std::size_t k = 0; k < lists_.size(); ++k) {
    if (k + kListsAhead < lists_.size()) expect_read(lists_[k + kListsAhead].run.data());
    add(lists_[k]);
  }
  const Counts counts{blocks_.begin, blocks_.size(),           bytes_,
                      rows_.data(),  rows_.size() / kRowGroup, groups_needed_,
                      is_wide_};
  survivors.clear();
  for (const KeptBlock& kept : std::span(kept_, ops_.count(counts, kept_)))
    list(kept, needs, survivors);
}

std::uint32_t Tally::block_need(std::size_t block) const {
  return narrow(groups_needed_[block] * kRowGroup - fillers_);
}

// A block needs what its first entry does, rounded up to whole groups. Entries that need less than
// their block start with the difference.
void Tally::give_head_starts(std::span<const Need> needs) {
  const std::size_t begin = blocks_.begin * kBlockEntries, size = blocks_.size() * kBlockEntries;
  std::size_t filled = 0, opened = 0;
  const auto fill_to = [&](std::size_t end, std::uint32_t need) {
    const std::uint32_t of_block = block_need(opened - 1);
    std::fill(bytes() + std::exchange(filled, end), bytes() + end,
              std::uint8_t(of_block - std::min(of_block, need)));
  };
  for (const Need& need : needs) {
    const std::size_t end = &need == &needs.back() ? size : need.entries.end - begin;
    if (filled < opened * kBlockEntries) fill_to(std::min(end, opened * kBlockEntries), need.count);
    if (filled == end) continue;
    for (; opened * kBlockEntries < end; ++opened) {
      groups_needed_[opened] = narrow((need.count + fillers_ + kRowGroup - 1) / kRowGroup);
    }
    fill_to(end, need.count);
  }
  room_ = kLargestByte - kRowGroup;
}

void Tally::add(Cursor& list) {
  if (list.run.empty()) return;
  const std::size_t begin = blocks_.begin % kSectionBlocks * kBlockEntries,
                    end = begin + blocks_.size() * kBlockEntries;
  std::uint8_t* counts = bytes();
  const EntryList::Code *entry = nullptr, *last = list.run.data() + list.run.size();
  for (std::size_t left = list.later.weight; left > 0;) {
    if (room_ == 0) {
      for (std::uint8_t& byte : std::span(counts, end - begin)) {
        byte = std::min(byte, std::uint8_t{kBoundlessByte});
      }
      room_ = kLargestByte - kBoundlessByte;
    }
    const std::uint8_t weight = std::uint8_t(std::min(left, room_));
    left -= weight, room_ -= weight;
    for (entry = list.run.data(); last - entry >= 4 && entry[3] < end; entry += 4) {
      prefetch(entry, kEntriesAhead);
      const std::size_t four[] = {entry[0], entry[1], entry[2], entry[3]};
      for (const std::size_t one : four) counts[one - begin] += weight;
    }
    for (; entry != last && *entry < end; ++entry) counts[*entry - begin] += weight;
  }
  list.run = {entry, last};
}

void Tally::list(const KeptBlock& kept, std::span<const Need> needs,
                 std::vector<Survivor>& survivors) {
  static_assert(std::endian::native == std::endian::little);
  const std::size_t first = (blocks_.begin + kept.block) * kBlockEntries;
  const std::uint8_t* listed = bytes() + kept.block * kBlockEntries;
  const std::uint32_t of_block = block_need(kept.block);
  const auto first_need = std::ranges::partition_point(
      needs, [&](const Need& need) { return need.entries.end <= first; });
  unsigned words = 0;  // those with an entry, so that the others cost no branch
  for (std::size_t w = 0; w < kBlockWords; ++w) words |= unsigned{kept.entries[w] != 0} << w;
  for (; words != 0; words &= words - 1) {
    const std::size_t w = std::size_t(std::countr_zero(words));
    for (Bits bits = kept.entries[w]; bits != 0; bits &= bits - 1) {
      const std::size_t bit = std::size_t(std::countr_zero(bits));
      const std::size_t place = bit % 8 * 64 + w * 8 + bit / 8, entry = first + place;
      auto need = first_need;
      while (need != needs.end() && need->entries.end <= entry) ++need;
      if (need == needs.end() || entry < need->entries.begin) continue;
      std::uint32_t surplus = 0;
      for (std::size_t k = is_wide_ ? kWidePlanes : kNarrowPlanes; k-- > 0;) {
        surplus = 2 * surplus + narrow(kept.surplus[k][w] >> bit & 1);
      }
      const std::uint32_t met = std::min(of_block, need->count);
      const std::uint32_t count = kept.boundless[w] >> bit & 1 ? kBoundless : met + surplus;
      if (count < need->count) continue;
      survivors.push_back(
          {narrow(entry), narrow(need - needs.begin()), count,
           listed[place] >= kBoundlessByte ? kBoundless : listed[place] - (of_block - met)});
    }
  }
}

}  // namespace paramatch
