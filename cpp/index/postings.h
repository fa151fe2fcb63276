// For each key, the entries of a shard that have it: a bitmap if many do, a sorted list if few.
#pragma once

#include "index/counters.h"
#include "support/flat_map.h"
#include "text/token.h"

namespace paramatch {

struct Posting {
  const Bits* bitmap = nullptr;
  std::span<const std::uint32_t> list;
  std::uint32_t count = 0;
};

inline std::size_t bitmap_words(std::size_t entries) {
  return (entries + kBlockEntries - 1) / kBlockEntries * kBlockWords;
}

// Where an entry lies in a bitmap, as counters.h lays a block out.
inline std::size_t byte_of(std::size_t entry) { return entry / kBlockEntries * 64 + entry % 64; }
inline unsigned bit_of(std::size_t entry) { return 1U << entry / 64 % 8; }
inline void set_entry(Bits* bitmap, std::size_t entry) {
  reinterpret_cast<std::uint8_t*>(bitmap)[byte_of(entry)] |= std::uint8_t(bit_of(entry));
}
inline bool has_entry(const Bits* bitmap, std::size_t entry) {
  return (reinterpret_cast<const std::uint8_t*>(bitmap)[byte_of(entry)] & bit_of(entry)) != 0;
}

// The first place from `at` on whose entry is `least` or more. Unlike a binary search, its reads
// do not wait for each other.
inline std::size_t first_from(std::span<const std::uint32_t> list, std::size_t at,
                              std::size_t least) {
  for (std::size_t stride : {32, 1}) {
    while (at + stride <= list.size() && list[at + stride - 1] < least) at += stride;
  }
  return at;
}

class Postings {
 public:
  class Builder {
   public:
    // A key may be given more than once for an entry.
    void add(std::uint64_t key);
    void end_entry() { entry_ends_.push_back(narrow(ids_.size())); }
    Postings finish() &&;

   private:
    FlatMap keys_;
    std::vector<std::uint32_t> ids_, entry_ends_, counts_, last_entries_;
  };

  Posting find(std::uint64_t key) const;
  const FlatMap& keys() const { return keys_; }
  // Quicker than one by one, as the cache misses overlap.
  std::vector<Posting> find_each(std::span<const std::uint64_t> keys) const;

  void save(ArchiveWriter& out) const;
  void load(ArchiveReader& in, std::size_t entries);

 private:
  struct alignas(64) Block {
    Bits words[kBlockWords];
  };
  struct Place {
    std::uint32_t offset, count;
  };

  Posting posting_of(std::uint32_t id) const;

  // Past this share a bitmap is quicker to read, at no more than four times the list's size.
  bool is_dense(std::size_t count) const { return count * 128 >= entries_ && count >= 8; }

  std::size_t entries_ = 0;
  FlatMap keys_;
  std::vector<Place> places_;
  std::vector<Block> bitmaps_;
  std::vector<std::uint32_t> lists_;
};

}  // namespace paramatch
