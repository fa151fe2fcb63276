// Saves and loads any class that lists its members in `fields(archive)`.
#pragma once

#include <cstring>
#include <type_traits>
#include <vector>

#include "support/flat_map.h"

namespace paramatch::learning {

class Saver {
 public:
  explicit Saver(std::ostream& out) : out_(out) {}

  template <class... Fields>
  void operator()(Fields&... fields) {
    (save(fields), ...);
  }

 private:
  void save(FlatMap& map) { map.save(out_); }
  template <class T>
  void save(std::vector<T>& values) {
    static_assert(std::is_trivially_copyable_v<T>);
    const auto* bytes = reinterpret_cast<const char*>(values.data());
    out_.array(std::vector<char>(bytes, bytes + values.size() * sizeof(T)));
  }
  template <class T>
  void save(T& value) {
    if constexpr (requires { value.fields(*this); }) {
      value.fields(*this);
    } else {
      std::vector<T> one{value};
      save(one);
    }
  }

  ArchiveWriter out_;
};

class Loader {
 public:
  Loader(std::istream& in, uint64_t size) : in_(in, size) {}

  template <class... Fields>
  void operator()(Fields&... fields) {
    (load(fields), ...);
  }

 private:
  void load(FlatMap& map) { map.load(in_, kAbsent); }
  template <class T>
  void load(std::vector<T>& values) {
    in_.array(values);
  }
  template <class T>
  void load(T& value) {
    if constexpr (requires { value.fields(*this); }) {
      value.fields(*this);
    } else {
      std::vector<T> one;
      load(one);
      expect(one.size() == 1, "field");
      value = one[0];
    }
  }

  ArchiveReader in_;
};

// Values that can be changed in place, under 64-bit keys.
template <class Value>
class Table {
 public:
  // Positions count from 1 in order of insertion. An absent key has 0, and the default value.
  uint32_t position(uint64_t key) const { return positions_.find(key) + 1; }
  const Value& get(uint64_t key) const { return values_[position(key)]; }
  Value& operator[](uint64_t key) {
    const uint32_t at = positions_.insert(key, size()) + 1;
    if (at == values_.size()) values_.emplace_back();
    return values_[at];
  }
  size_t size() const { return values_.size() - 1; }

  std::vector<uint64_t> keys() const {
    std::vector<uint64_t> keys(size());
    positions_.for_each([&](uint64_t key, uint32_t at) { keys[at] = key; });
    return keys;
  }

  template <class Archive>
  void fields(Archive& archive) {
    archive(positions_, values_);
    positions_.for_each([&](uint64_t, size_t at) { expect(at + 1 < values_.size(), "table"); });
    expect(!values_.empty(), "table");
  }

 private:
  FlatMap positions_;
  std::vector<Value> values_ = std::vector<Value>(1);
};

}  // namespace paramatch::learning
