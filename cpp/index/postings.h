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
  return (entries + 64 * kBlockWords - 1) / (64 * kBlockWords) * kBlockWords;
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

  void save(ArchiveWriter& out) const;
  void load(ArchiveReader& in, std::size_t entries);

 private:
  struct Place {
    std::uint32_t offset, count;
  };

  // Past this share a bitmap is quicker to read, at no more than four times the list's size.
  bool is_dense(std::size_t count) const { return count * 128 >= entries_ && count >= 8; }

  std::size_t entries_ = 0;
  FlatMap keys_;
  std::vector<Place> places_;
  std::vector<Bits> bitmaps_;
  std::vector<std::uint32_t> lists_;
};

}  // namespace paramatch
