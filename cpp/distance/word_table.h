// A number for each word. Such a table is too costly to zero for each query or small shard, so it
// is borrowed, and must be all zeros again when it is given back.
#pragma once

#include <cstdint>
#include <vector>

namespace paramatch {

class WordTable {
 public:
  explicit WordTable(std::size_t size);
  ~WordTable();
  WordTable(const WordTable&) = delete;
  WordTable& operator=(const WordTable&) = delete;

  const std::uint16_t* data() const { return numbers_.data(); }
  std::uint16_t& operator[](std::size_t word) { return numbers_[word]; }

 private:
  std::vector<std::uint16_t> numbers_;
};

}  // namespace paramatch
