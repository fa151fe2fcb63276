// A long list of numbers that never changes, each in as few bits as the largest needs.
#pragma once

#include <cstring>

#include "support/archive.h"
#include "text/token.h"

namespace paramatch::learning {

class PackedNumbers {
 public:
  PackedNumbers() = default;
  explicit PackedNumbers(const std::vector<uint32_t>& numbers) : size_(numbers.size()) {
    uint32_t all = 0;
    for (const uint32_t number : numbers) all |= number;
    bits_ = std::bit_width(all);
    bytes_.resize(size_ * bits_ / 8 + sizeof(uint64_t));
    uint64_t window = 0;  // kept, as reading it back would wait for the last store
    for (size_t k = 0, bit = 0; k < size_; ++k, bit += bits_) {
      window |= uint64_t{numbers[k]} << bit % 8;
      std::memcpy(&bytes_[bit / 8], &window, sizeof window);
      window >>= (bit % 8 + bits_) / 8 * 8;
    }
  }

  size_t size() const { return size_; }
  uint32_t operator[](size_t k) const {
    return narrow(window_at(k * bits_) >> k * bits_ % 8 & ((uint64_t{1} << bits_) - 1));
  }

  // Of some numbers that are sorted by `key_of`, those that have this key.
  template <class KeyOf>
  Span equal_range(Span among, uint32_t key, KeyOf key_of) const {
    Span first = among, end = among;
    while (first.size() || end.size())
      first = narrowed(first, key, key_of), end = narrowed(end, uint64_t{key} + 1, key_of);
    return {first.begin, end.begin};
  }

  template <class Archive>
  void fields(Archive& archive) {
    archive(size_, bits_, bytes_);
    expect(bits_ <= 32 && bytes_.size() == size_ * bits_ / 8 + sizeof(uint64_t), "packed numbers");
  }

 private:
  static_assert(std::endian::native == std::endian::little);

  // The part of `among` where the keys reach `least`. It asks at several places and takes no branch
  // on the answers, so that their cache misses overlap.
  template <class KeyOf>
  Span narrowed(Span among, uint64_t least, KeyOf key_of) const {
    constexpr uint64_t kParts = 4;
    if (!among.size()) return among;
    const auto cut = [&](uint64_t k) { return narrow(among.begin + among.size() * k / kParts); };
    uint64_t below = 0;
    for (uint64_t k = 1; k < kParts; ++k) below += key_of((*this)[cut(k)]) < least;
    return {cut(below) + (below > 0), cut(below + 1)};
  }

  uint64_t window_at(size_t bit) const {
    uint64_t window;
    std::memcpy(&window, &bytes_[bit / 8], sizeof window);
    return window;
  }

  uint64_t size_ = 0, bits_ = 0;
  std::vector<uint8_t> bytes_ = std::vector<uint8_t>(sizeof(uint64_t));
};

}  // namespace paramatch::learning
