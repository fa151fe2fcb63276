// The occurrences of source phrases, so that phrase pairs are extracted on demand (Callison-Burch,
// Bannard and Schroeder 2005). Unlike a phrase table it keeps long phrases, and knows the unit
// behind each.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "learning/phrases/extraction.h"
#include "learning/support/packed_numbers.h"
#include "learning/support/workers.h"

namespace paramatch::learning {

class SuffixArray {
 public:
  // The suffixes that start with one phrase of `words` words.
  struct Found {
    uint32_t first = 0, end = 0;
    int words = 0;

    uint32_t size() const { return end - first; }
  };
  struct Place {
    uint32_t unit;
    int begin;
  };

  SuffixArray() = default;
  SuffixArray(const Bitext& bitext, const UnitNumbers& units, const Workers& workers);

  // The occurrences of a phrase that go on with `word`. Start from a default Found.
  Found extend(const Bitext& bitext, Found found, WordId word) const;
  Found find(const Bitext& bitext, Sentence text, Range phrase) const;
  uint32_t frequency(WordId word) const { return buckets_[word + 1] - buckets_[word]; }
  size_t size() const { return suffixes_.size(); }
  WordId word_at(const Bitext& bitext, uint32_t suffix, int depth) const {
    return bitext.tokens[0][suffixes_[suffix] + depth].word;
  }

  // Up to `limit` occurrences, evenly spread.
  void sample(const Bitext& bitext, Found found, uint32_t limit, std::vector<Place>& out) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(suffixes_, buckets_, unit_near_);
  }

 private:
  PackedNumbers suffixes_;
  std::vector<uint32_t> buckets_ = std::vector<uint32_t>(kFirstWord + 1);  // by first word
  std::vector<uint32_t> unit_near_;  // the unit of every 32nd source cell
};

}  // namespace paramatch::learning
