// The order of a shard's entries: by length, then by how many of their tokens are frequent words,
// and then by their words. A *frequent* word is one whose posting is a bitmap.
#pragma once

#include <compare>
#include <vector>

#include "text/token.h"

namespace paramatch {

// The tokens of some units, one after another.
struct UnitTokens {
  std::vector<Token> tokens;
  std::vector<std::uint32_t> starts{0};

  std::size_t size() const { return starts.size() - 1; }
  Tokens of(std::size_t unit) const {
    return Tokens(tokens).subspan(starts[unit], starts[unit + 1] - starts[unit]);
  }
};

struct EntryOrder {
  struct Entry {
    Span units;  // places in `units`, the newest first
    std::uint16_t length, frequent_tokens;
  };

  // Precondition: the units are sorted by id, and their words are below `word_count`.
  EntryOrder(const UnitTokens& all, std::size_t word_count);

  std::vector<std::uint32_t> units;
  std::vector<Entry> entries;
};

// Orders segments of one length by their words alone.
std::strong_ordering compare_words(Tokens a, Tokens b);

}  // namespace paramatch
