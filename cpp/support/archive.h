// Snapshots: flat arrays in the machine's own byte order, each followed by its checksum.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <istream>
#include <ostream>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "support/hash.h"

namespace paramatch {

struct SnapshotError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void expect(bool sound, const char* part) {
  if (!sound) throw SnapshotError(std::string("damaged or outdated snapshot: ") + part);
}

template <class T>
bool all_below(const std::vector<T>& values, std::size_t end) {
  T largest = 0;
  for (T value : values) largest = std::max(largest, value);
  return values.empty() || largest < end;
}

// Whether `offsets` cuts `total` items into `parts` consecutive ranges.
inline bool partitions(const std::vector<std::uint32_t>& offsets, std::size_t parts,
                       std::size_t total) {
  return offsets.size() == parts + 1 && offsets.front() == 0 && offsets.back() == total &&
         std::is_sorted(offsets.begin(), offsets.end());
}

// Four independent lanes keep up with the disk cache.
class Checksum {
 public:
  // Only the last part may end within a round of the lanes.
  Checksum& add(std::string_view bytes) {
    std::array<Hash, 4> lanes = lanes_, words;
    for (; bytes.size() >= sizeof words; bytes.remove_prefix(sizeof words)) {
      std::memcpy(words.data(), bytes.data(), sizeof words);
      for (std::size_t k = 0; k < 4; ++k) {
        lanes[k] = std::rotl((lanes[k] ^ words[k]) * 0x9E3779B97F4A7C15ULL, 29);
      }
    }
    lanes_ = lanes, rest_ = hash_bytes(bytes);
    return *this;
  }

  Hash value() const {
    Hash sum = rest_;
    for (Hash lane : lanes_) sum = combine(sum, lane);
    return sum;
  }

 private:
  std::array<Hash, 4> lanes_{1, 2, 3, 4};
  Hash rest_ = hash_bytes({});
};

class ArchiveWriter {
 public:
  explicit ArchiveWriter(std::ostream& out) : out_(out) {}

  template <class T>
  void array(const std::vector<T>& values) {
    static_assert(std::has_unique_object_representations_v<T>, "padding would be written");
    bytes({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
  }
  void bytes(std::string_view all) {
    word(all.size());
    out_.write(all.data(), static_cast<std::streamsize>(all.size()));
    word(Checksum().add(all).value());
  }
  void number(std::uint64_t value) { array(std::vector{value}); }

 private:
  void word(std::uint64_t value) { out_.write(reinterpret_cast<const char*>(&value), 8); }

  std::ostream& out_;
};

class ArchiveReader {
 public:
  ArchiveReader(std::istream& in, std::uint64_t size) : in_(in), left_(size) {}

  template <class T>
  void array(std::vector<T>& values) {
    std::uint64_t size = word();
    expect(size <= left_ && size % sizeof(T) == 0, "array size");
    const std::size_t count = size / sizeof(T);
    values.clear();
    values.reserve(count);
    // In parts, so that each is cleared, read and summed while it is in the processor's cache.
    constexpr std::size_t kPart = 1 << 15;
    Checksum checksum;
    for (std::size_t done = 0; done < count; done = values.size()) {
      values.resize(std::min(count, done + kPart));
      char* bytes = reinterpret_cast<char*>(values.data() + done);
      const std::size_t part = (values.size() - done) * sizeof(T);
      read(bytes, part);
      checksum.add({bytes, part});
    }
    expect(word() == checksum.value(), "checksum");
  }
  std::uint64_t number() {
    std::vector<std::uint64_t> values;
    array(values);
    expect(values.size() == 1, "number");
    return values[0];
  }

 private:
  void read(char* bytes, std::uint64_t size) {
    expect(size <= left_ && in_.read(bytes, static_cast<std::streamsize>(size)), "end of file");
    left_ -= size;
  }
  std::uint64_t word() {
    std::uint64_t value = 0;
    read(reinterpret_cast<char*>(&value), 8);
    return value;
  }

  std::istream& in_;
  std::uint64_t left_;
};

}  // namespace paramatch
