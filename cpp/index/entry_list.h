// A sorted list of a shard's entries, in two bytes each. The shard is cut into *sections*, and the
// list into one *run* of places for each section that it touches. The runs' headers all come first,
// so that any run is found with one cache miss.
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
    Writer() = default;
    Writer(Code* codes, std::size_t runs) : next_header_(codes), next_(codes + runs) {}

    void add(std::uint32_t entry) {
      const std::size_t section = entry / kSectionEntries;
      if (!header_ || *header_ / kLengths != section)
        *(header_ = next_header_++) = static_cast<Code>(section * kLengths);
      ++*header_;
      *next_++ = static_cast<Code>(entry);
    }

   private:
    Code *next_header_ = nullptr, *next_ = nullptr, *header_ = nullptr;
  };

  EntryList() = default;
  EntryList(const Code* codes, std::uint32_t runs) : header_(codes), runs_(runs), ahead_(runs) {}

  const Code* data() const { return header_; }

  // Takes a section's run, which may be empty. Those before it must have been taken.
  Run take(std::size_t section) {
    if (runs_ == 0 || *header_ / kLengths != section) return {header_, 0};
    const Run run(header_ + ahead_, *header_ % kLengths);
    ++header_, --runs_, ahead_ += std::uint32_t(run.size()) - 1;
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

  // Whether its runs have `count` places, and their entries ascend below `entries`.
  bool is_sound(std::size_t count, std::size_t entries) const {
    EntryList rest = *this;
    for (std::size_t section = 0; section < kSections && rest.runs_ > 0; ++section) {
      if (*rest.header_ % kLengths > count) return false;
      const Run run = rest.take(section);
      count -= run.size();
      if (std::ranges::adjacent_find(run, std::greater_equal()) != run.end() ||
          (!run.empty() && section * kSectionEntries + run.back() >= entries))
        return false;
    }
    return rest.runs_ == 0 && count == 0;
  }

 private:
  const Code* header_ = nullptr;
  std::uint32_t runs_ = 0, ahead_ = 0;  // the next run starts this far from its header
};

}  // namespace paramatch
