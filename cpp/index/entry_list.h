// A sorted list of a shard's entries, in two bytes each. The shard is cut into *sections*, and the
// list into one *run* for each section that it touches: a header, then places in that section.
#pragma once

#include <algorithm>
#include <span>

#include "index/counters.h"

namespace paramatch {

inline constexpr std::size_t kSectionEntries = 1 << 16;
inline constexpr std::size_t kSectionBlocks = kSectionEntries / kBlockEntries;

class EntryList {
 public:
  using Code = std::uint16_t;
  using Run = std::span<const Code>;
  // A header is a section and a length.
  static constexpr std::size_t kSections = 8, kLengths = (1 << 16) / kSections;

  // Needs room for a code for each entry, and one for each run.
  class Writer {
   public:
    explicit Writer(Code* codes) : next_(codes) {}

    void add(std::uint32_t entry) {
      const std::size_t section = entry / kSectionEntries;
      if (!header_ || *header_ / kLengths != section)
        *(header_ = next_++) = static_cast<Code>(section * kLengths);
      ++*header_;
      *next_++ = static_cast<Code>(entry);
    }

   private:
    Code *next_, *header_ = nullptr;
  };

  EntryList() = default;
  explicit EntryList(std::span<const Code> codes) : codes_(codes) {}

  const Code* data() const { return codes_.data(); }

  // Takes a section's run, which may be empty. Those before it must have been taken.
  Run take(std::size_t section) {
    if (codes_.empty() || codes_[0] / kLengths != section) return codes_.first(0);
    const Run run = codes_.subspan(1, codes_[0] % kLengths);
    codes_ = codes_.subspan(1 + run.size());
    return run;
  }

  // Those of its entries that lie from `begin` up to `end`.
  template <class Visit>
  void for_each(std::size_t begin, std::size_t end, Visit visit) const {
    EntryList rest = *this;
    for (std::size_t first = 0; first < end; first += kSectionEntries) {
      const Run run = rest.take(first / kSectionEntries);
      auto place = std::ranges::partition_point(run, [&](Code one) { return first + one < begin; });
      for (; place != run.end() && first + *place < end; ++place)
        visit(static_cast<std::uint32_t>(first + *place));
    }
  }

  bool has(std::uint32_t entry) const {
    EntryList rest = *this;
    Run run;
    for (std::size_t section = 0; section <= entry / kSectionEntries; ++section)
      run = rest.take(section);
    return std::ranges::binary_search(run, static_cast<Code>(entry));
  }

  // Whether its runs fill it, and their entries ascend below `entries`.
  bool is_sound(std::size_t entries) const {
    EntryList rest = *this;
    for (std::size_t section = 0; section < kSections && !rest.codes_.empty(); ++section) {
      if (rest.codes_[0] % kLengths >= rest.codes_.size()) return false;
      const Run run = rest.take(section);
      if (std::ranges::adjacent_find(run, std::greater_equal()) != run.end() ||
          (!run.empty() && section * kSectionEntries + run.back() >= entries))
        return false;
    }
    return rest.codes_.empty();
  }

 private:
  std::span<const Code> codes_;
};

}  // namespace paramatch
