// A hash table that a model file can hold.
#pragma once

#include <vector>

#include "support/flat_map.h"

namespace paramatch::learning {

// Values that can be changed in place, under 64-bit keys.
template <class Value>
class Table {
 public:
  // Positions count from 1 in order of insertion. An absent key has 0, and the default value.
  uint32_t position(uint64_t key) const { return positions_.find(key) + 1; }
  const Value& get(uint64_t key) const { return values_[position(key)]; }
  // That of the key at this place in keys().
  const Value& at(size_t place) const { return values_[place + 1]; }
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
