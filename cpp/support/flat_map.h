// An open-addressing map from 64-bit keys to 32-bit values, in one array that a snapshot can hold.
#pragma once

#include <utility>

#include "support/archive.h"
#include "support/prefetch.h"

namespace paramatch {

inline constexpr std::uint32_t kAbsent = 0xFFFFFFFF;

inline std::uint64_t pair_key(std::uint32_t high, std::uint32_t low) {
  return std::uint64_t{high} << 32 | low;
}

class FlatMap {
 public:
  explicit FlatMap(std::size_t expected = 0) : slots_(std::bit_ceil(expected * 2 + kFewestSlots)) {}

  std::size_t size() const { return size_; }
  std::uint32_t find(std::uint64_t key) const { return slots_[place(key)].value; }
  void expect_find(std::uint64_t key) const { prefetch(&slots_[home(key)]); }

  // The key's value, which is `value` if the key is new.
  std::uint32_t insert(std::uint64_t key, std::size_t value) {
    Slot& slot = slots_[place(key)];
    if (slot.value != kAbsent) return slot.value;
    slot = {narrow(key >> 32), narrow(key), narrow(value)};
    if (++size_ * 2 > slots_.size()) *this = resized(slots_.size() * 2);
    return narrow(value);
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (const Slot& slot : slots_) {
      if (slot.value != kAbsent) visit(slot.key(), slot.value);
    }
  }

  void save(ArchiveWriter& out) const { out.array(slots_); }

  // It loads up to three quarters full, for a map that will mostly be read.
  void save_tight(ArchiveWriter& out) const {
    if (slots_.size() == kFewestSlots || size_ * 8 >= slots_.size() * 3) return save(out);
    resized(slots_.size() / 2).save(out);
  }

  void load(ArchiveReader& in, std::size_t values_end) {
    in.array(slots_);
    size_ = 0;
    for_each([&](std::uint64_t, std::uint32_t value) {
      expect(value < values_end, "map value");
      ++size_;
    });
    expect(std::has_single_bit(slots_.size()) && size_ * 4 <= slots_.size() * 3, "map size");
  }

 private:
  static constexpr std::size_t kFewestSlots = 8;

  struct Slot {
    std::uint32_t high = 0, low = 0, value = kAbsent;
    std::uint64_t key() const { return pair_key(high, low); }
  };

  std::size_t home(std::uint64_t key) const {
    return (((key ^ key >> 29) * 0x9E3779B97F4A7C15ULL) >> 32) & (slots_.size() - 1);
  }

  std::size_t place(std::uint64_t key) const {
    std::size_t at = home(key), mask = slots_.size() - 1;
    while (slots_[at].value != kAbsent && slots_[at].key() != key) at = (at + 1) & mask;
    return at;
  }

  FlatMap resized(std::size_t slots) const {
    FlatMap other;
    other.slots_ = std::vector<Slot>(slots), other.size_ = size_;
    for (const Slot& slot : slots_) {
      if (slot.value != kAbsent) other.slots_[other.place(slot.key())] = slot;
    }
    return other;
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace paramatch
