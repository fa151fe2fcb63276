#include "index/tally.h"

#include <numeric>

namespace paramatch {
namespace {

constexpr std::size_t kBlocksAhead = 8, kListsAhead = 4, kLinesAhead = 4, kLineEntries = 16;

// A binary search of all the lists in step, so that their cache misses overlap.
void seek(std::span<List> lists, std::uint32_t entry) {
  std::size_t longest = 0;
  for (List& list : lists) list.next = 0, longest = std::max(longest, list.entries.size());
  for (std::size_t stride = std::bit_floor(longest); stride > 0; stride /= 2) {
    for (List& list : lists) {
      const std::size_t at = std::min(list.next + stride, list.entries.size());
      list.next += narrow(at - list.next) & (0 - std::uint32_t{list.entries[at - 1] < entry});
    }
  }
}

void expect_read(const List& list) {
  for (std::size_t line = 0; line < kLinesAhead; ++line) {
    prefetch(&list.entries[std::min(list.next + line * kLineEntries, list.entries.size() - 1)]);
  }
}

}  // namespace

void Tally::reset(Span blocks, std::size_t largest) {
  start(blocks, std::max<std::size_t>(kMinPlanes, std::bit_width(largest)));
  for (std::size_t k = 0; k < chunk_.plane_count; ++k) {
    std::fill_n(chunk_.planes + k * kPlaneStride, blocks.size() * kBlockWords, 0);
  }
}

void Tally::start(Span blocks, std::size_t planes) {
  if (planes > capacity_) {
    // One plane more for the mask, and one for carries that are always zero.
    storage_.reset(new Bits[(planes + 2) * kPlaneStride + kBlockWords]);
    capacity_ = planes;
  }
  // Aligned, so that no vector straddles two cache lines.
  const auto address = reinterpret_cast<std::uintptr_t>(storage_.get());
  Bits* mask = storage_.get() + (0 - address / sizeof(Bits)) % kBlockWords;
  blocks_ = blocks;
  chunk_ = {
      blocks.begin * kBlockWords, mask + kPlaneStride, planes, mask, live_.data(), blocks.size()};
  std::iota(live_.begin(), live_.end(), std::uint8_t{0});
  std::fill_n(mask, blocks.size() * kBlockWords, ~Bits{0});
}

void Tally::copy_counts(const Tally& other) {
  start(other.blocks_, other.chunk_.plane_count);
  for (std::size_t at = 0; at < chunk_.plane_count * kPlaneStride; at += kPlaneStride) {
    std::copy_n(other.chunk_.planes + at, blocks_.size() * kBlockWords, chunk_.planes + at);
  }
}

void Tally::copy_survivors(const Tally& other) {
  live_ = other.live_;
  chunk_.block_count = other.chunk_.block_count;
}

void Tally::add(std::span<List> lists) {
  const std::uint32_t begin = narrow(blocks_.begin * kBlockEntries);
  if (std::ranges::any_of(lists, [&](const List& list) { return list.reached != begin; })) {
    seek(lists, begin);
  }
  for (std::size_t k = 0; k < std::min(lists.size(), kListsAhead); ++k) expect_read(lists[k]);
  for (std::size_t k = 0; k < lists.size(); ++k) {
    if (k + kListsAhead < lists.size()) expect_read(lists[k + kListsAhead]);
    add(lists[k]);
  }
}

void Tally::add(List& list) {
  const std::size_t begin = blocks_.begin * kBlockEntries, end = blocks_.end * kBlockEntries;
  const auto entries = list.entries;
  const std::size_t first = list.next;
  std::size_t k = first;
  for (std::uint32_t weight = list.weight; weight != 0; weight &= weight - 1) {
    Bits* plane = chunk_.planes + std::size_t(std::countr_zero(weight)) * kPlaneStride;
    for (k = first; k < entries.size() && entries[k] < end; ++k) {
      const Bits bit = Bits{1} << entries[k] % 64;
      Bits* word = plane + (entries[k] - begin) / 64;
      // The first carry is too common to branch on.
      const Bits carry = *word & bit, more = word[kPlaneStride] & carry;
      *word ^= bit, word[kPlaneStride] ^= carry;
      if (more == 0) continue;
      for (word += 2 * kPlaneStride; ((*word ^= bit) & bit) == 0;) word += kPlaneStride;
    }
  }
  list.next = narrow(k), list.reached = narrow(end);
}

void Tally::add(std::span<const Row> rows, std::size_t need) {
  if (need >> chunk_.plane_count != 0) chunk_.block_count = 0;
  for (bool first = need > 0; any_left() && (std::exchange(first, false) || !rows.empty());) {
    std::array<Row, kRowGroup> group{};
    const std::size_t count = std::min(rows.size(), kRowGroup);
    std::copy_n(rows.begin(), count, group.begin());
    rows = rows.subspan(count);
    expect_rows(rows);
    ops_.add_rows(group.data(), need - std::min(need, rows.size()), chunk_);
  }
}

void Tally::expect_rows(std::span<const Row> rows) const {
  for (const Row row : rows.first(std::min(rows.size(), kRowGroup))) {
    for (const Bits* bitmap : std::span(row.bitmaps, row.count)) {
      for (std::size_t b = 0; b < std::min(chunk_.block_count, kBlocksAhead); ++b) {
        prefetch(bitmap + chunk_.first_word + live_[b] * kBlockWords);
      }
    }
  }
}

Bits Tally::at_least(std::size_t word, std::size_t need) const {
  Bits enough = ~Bits{0};
  for (std::size_t k = 0; k < chunk_.plane_count; ++k) {
    const Bits plane = chunk_.planes[k * kPlaneStride + word];
    enough = need >> k & 1 ? enough & plane : enough | plane;
  }
  return enough;
}

void Tally::list(Span entries, std::size_t need, std::vector<std::uint32_t>& found) const {
  if (need >> chunk_.plane_count != 0) return;
  for (std::uint8_t block : std::span(live_).first(chunk_.block_count)) {
    const std::size_t first = (blocks_.begin + block) * kBlockEntries;
    if (first >= entries.end) return;
    if (first + kBlockEntries <= entries.begin) continue;
    for (std::size_t w = 0; w < kBlockWords; ++w) {
      Bits bits = chunk_.mask[block * kBlockWords + w];
      if (bits != 0) bits &= at_least(block * kBlockWords + w, need);
      for (; bits != 0; bits &= bits - 1) {
        const std::uint32_t entry = narrow(first + w * 64 + std::size_t(std::countr_zero(bits)));
        if (entry >= entries.begin && entry < entries.end) found.push_back(entry);
      }
    }
  }
}

std::size_t Tally::operator[](std::size_t entry) const {
  const Bits* word = chunk_.planes + (entry / 64 - chunk_.first_word);
  std::size_t count = 0;
  for (std::size_t k = 0; k < chunk_.plane_count; ++k) {
    count |= (word[k * kPlaneStride] >> entry % 64 & 1) << k;
  }
  return count;
}

}  // namespace paramatch
