// For each key, the entries of a shard that have it: a bitmap if many do, a sorted list if few.
#pragma once

#include "index/entry_list.h"
#include "support/flat_map.h"
#include "text/token.h"

namespace paramatch {

struct Posting {
  const Bits* bitmap = nullptr;
  EntryList list;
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

class Postings {
 public:
  // Past this share a bitmap is quicker to read, at no more than eight times the list's size.
  static constexpr std::size_t kDenseShare = 128;
  // The fewest of a shard's entries that make a bitmap.
  static std::size_t least_dense(std::size_t entries) {
    return std::max<std::size_t>(8, (entries + kDenseShare - 1) / kDenseShare);
  }

  class Builder {
   public:
    // A key may be given more than once for an entry.
    void add(std::uint64_t key);
    void end_entry() { entry_ends_.push_back(narrow(ids_.size())); }
    Postings finish() &&;

   private:
    FlatMap keys_;
    std::vector<std::uint32_t> ids_, entry_ends_, counts_, last_entries_, runs_;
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
    std::uint32_t offset, count : 24, runs : 8;
  };

  void list_low_keys();
  Place place_of(std::uint64_t key) const;
  Posting posting_at(Place place) const;
  EntryList list_at(Place place) const {
    return EntryList(lists_.data() + place.offset, place.runs);
  }

  bool is_dense(std::size_t count) const { return count >= least_dense(entries_); }

  std::size_t entries_ = 0;
  FlatMap keys_;
  std::vector<Place> places_;
  std::vector<Place> by_low_key_;  // the commonest keys, which are found with one cache miss
  std::vector<Block> bitmaps_;
  std::vector<EntryList::Code> lists_;
};

}  // namespace paramatch
