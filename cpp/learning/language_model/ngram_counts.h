// How often the targets have each run of two or three words.
#pragma once

#include "learning/corpus/bitext.h"

namespace paramatch::learning {

struct NgramCount {
  uint64_t words;  // kWordBits for each, the last in the lowest
  uint32_t count;
  uint32_t contexts = 1;  // of a bigram: the different words that it follows

  uint64_t context() const { return words >> kWordBits; }
  WordId last(int skipped = 0) const {
    return words >> skipped * kWordBits & ((1U << kWordBits) - 1);
  }
  uint64_t last_two() const { return words & ((uint64_t{1} << 2 * kWordBits) - 1); }
};

// A target starts after two kBoundary and ends with one. Both lists are sorted by their words.
struct NgramCounts {
  NgramCounts(const Bitext& bitext, const UnitNumbers& units);
  // With the class of each word in place of the word.
  NgramCounts(const NgramCounts& of_words, const std::vector<WordId>& classes);

  size_t ids;  // every word's is less
  std::vector<NgramCount> trigrams, bigrams;
};

}  // namespace paramatch::learning
