#include "index/tally.h"

namespace paramatch {
namespace {

constexpr std::size_t kListsAhead = 4, kLineEntries = 32, kEntriesAhead = 2 * kLineEntries;
constexpr std::size_t kProbes = 8;  // parts of a run that are fetched before it is bisected

void expect_read(const EntryList::Code* places) {
  for (std::size_t k = 0; k <= kEntriesAhead; k += kLineEntries) prefetch(places, k);
}

// Counts grow for only about a third of the way.
std::size_t planes_for(std::size_t query_length) {
  if (query_length <= 3 << kFewPlanes) return kFewPlanes;
  return query_length <= 3 << kMorePlanes ? kMorePlanes : kMostPlanes;
}

const Bits* every_entry() {
  static const std::vector<Bits> ones(bitmap_words(kMaxShardUnits), ~Bits{0});
  return ones.data();
}

}  // namespace

Tally::Tally(const CounterOps& ops, std::size_t query_length)
    : ops_(ops), planes_(planes_for(query_length)) {}

void Tally::start(std::span<const List> lists, std::span<const Row> rows, Ceilings ceilings,
                  std::size_t first_block) {
  ceilings_ = ceilings;
  lists_.clear();
  lists_.reserve(lists.size());
  blocks_.end = narrow(first_block);
  add_lists(lists);
  rows_.clear(), fillers_ = 0;
  add_rows(rows);
}

// Drops what lies before the next block. The lists go in step, so that their cache misses overlap.
void Tally::add_lists(std::span<const List> lists) {
  const std::size_t first = lists_.size(), block = blocks_.end;
  for (const List& list : lists) lists_.push_back({list});
  const std::span<Cursor> added = std::span(lists_).subspan(first);
  std::size_t longest = 0;
  for (Cursor& list : added) {
    for (std::size_t section = 0; section * kSectionBlocks < block; ++section)
      list.run = list.later.entries.take(section);
    for (std::size_t k = 1; k < kProbes; ++k)
      prefetch(list.run.data(), list.run.size() * k / kProbes);
    longest = std::max(longest, list.run.size());
  }
  const std::size_t place = block % kSectionBlocks * kBlockEntries;
  for (std::size_t stride = std::bit_floor(longest); stride > 0 && place > 0; stride /= 2) {
    for (Cursor& list : added) {
      if (list.run.empty()) continue;
      const std::size_t ahead = std::min(stride, list.run.size());
      list.run = list.run.subspan(ahead & (0 - std::size_t{list.run[ahead - 1] < place}));
    }
  }
}

void Tally::add_losses(std::span<const List> lists, std::span<const Row> rows) {
  for (Cursor& list : lists_) list.later.weight += list.later.loss;
  add_lists(lists);
  add_rows(rows);
}

void Tally::add_rows(std::span<const Row> rows) {
  rows_.resize(rows_.size() - fillers_);
  rows_.reserve(rows_.size() + rows.size() + kRowGroup);
  rows_.insert(rows_.begin(), rows.begin(), rows.end());
  fillers_ = narrow((0 - rows_.size()) % kRowGroup);
  rows_.resize(rows_.size() + fillers_, Row{every_entry()});
}

void Tally::count(std::size_t end_block, std::span<const Need> needs,
                  std::vector<Survivor>& survivors) {
  blocks_ = {blocks_.end, narrow(end_block)};
  if (blocks_.begin % kSectionBlocks == 0) {
    for (Cursor& list : lists_) list.run = list.later.entries.take(blocks_.begin / kSectionBlocks);
  }
  for (std::size_t k = 0; k < std::min(lists_.size(), kListsAhead); ++k)
    expect_read(lists_[k].run.data());
  set_block_needs(needs);
  const Span places = places_in_section();
  if (places.end > zeroed_)
    std::fill(bytes() + std::exchange(zeroed_, places.end), bytes() + places.end, 0);
  room_ = kLargestByte;
  for (std::size_t k = 0; k < lists_.size(); ++k) {
    if (k + kListsAhead < lists_.size()) expect_read(lists_[k + kListsAhead].run.data());
    add(lists_[k]);
  }
  const Counts counts{blocks_.begin,
                      blocks_.size(),
                      bytes_ + places.begin / sizeof(Bits),
                      rows_.data(),
                      rows_.size() / kRowGroup,
                      block_needs_,
                      needs_from_lists_,
                      planes_};
  survivors.clear();
  for (const KeptBlock& kept : std::span(kept_, ops_.count(counts, kept_)))
    list(kept, needs, survivors);
}

// A block needs what its first entry does. A need is written in whole strides, over those that
// follow it, since a loop of its own length would mispredict its end.
void Tally::set_block_needs(std::span<const Need> needs) {
  std::size_t first = 0;
  for (const Need& need : needs) {
    const std::size_t end = std::min<std::size_t>(
        blocks_.size(), (need.entries.end + kBlockEntries - 1) / kBlockEntries - blocks_.begin);
    for (std::size_t at = first; at == first || at < end; at += kNeedStride)
      std::fill_n(block_needs_ + at, kNeedStride, need.count + fillers_);
    first = end;
  }
  const std::uint16_t* ceilings = &ceilings_.by_block[blocks_.begin];
  const int rows = int(rows_.size()), more = int(ceilings_.more + fillers_);
  for (std::size_t k = 0, count = blocks_.size(); k < count; ++k) {
    const int rest = int(block_needs_[k]) - std::min(rows, ceilings[k] + more);
    needs_from_lists_[k] = std::uint8_t(std::clamp(rest, 0, int{kBoundlessByte}));
  }
}

Span Tally::places_in_section() const {
  const std::size_t begin = blocks_.begin % kSectionBlocks * kBlockEntries;
  return {narrow(begin), narrow(begin + blocks_.size() * kBlockEntries)};
}

void Tally::add(Cursor& list) {
  if (list.run.empty()) return;
  const auto [begin, end] = places_in_section();
  std::uint8_t* counts = bytes();
  const EntryList::Code *entry = nullptr, *last = list.run.data() + list.run.size();
  for (std::size_t left = list.later.weight; left > 0;) {
    if (room_ == 0) {
      for (std::uint8_t& byte : std::span(counts + begin, counts + end)) {
        byte = std::min(byte, std::uint8_t{kBoundlessByte});
      }
      room_ = kLargestByte - kBoundlessByte;
    }
    const std::uint8_t weight = std::uint8_t(std::min(left, room_));
    left -= weight, room_ -= weight;
    for (entry = list.run.data(); last - entry >= 4 && entry[3] < end; entry += 4) {
      prefetch(entry, kEntriesAhead);
      const std::size_t four[] = {entry[0], entry[1], entry[2], entry[3]};
      // All four are read first, so that no load waits to learn where a store goes.
      const std::uint8_t old[] = {counts[four[0]], counts[four[1]], counts[four[2]],
                                  counts[four[3]]};
      for (std::size_t k = 0; k < 4; ++k) counts[four[k]] = std::uint8_t(old[k] + weight);
    }
    for (; entry != last && *entry < end; ++entry) counts[*entry] += weight;
  }
  list.run = {entry, last};
}

void Tally::list(const KeptBlock& kept, std::span<const Need> needs,
                 std::vector<Survivor>& survivors) {
  static_assert(std::endian::native == std::endian::little);
  const std::size_t first = (blocks_.begin + kept.block) * kBlockEntries;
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
      for (std::size_t k = planes_; k-- > 0;) {
        surplus = 2 * surplus + narrow(kept.surplus[k][w] >> bit & 1);
      }
      const std::uint32_t count =
          kept.boundless[w] >> bit & 1 ? kBoundless : block_needs_[kept.block] - fillers_ + surplus;
      if (count < need->count) continue;
      survivors.push_back({narrow(entry), narrow(need - needs.begin()), count});
    }
  }
}

}  // namespace paramatch
