// The occurrences of source phrases, so that phrase pairs are extracted on demand (Callison-Burch,
// Bannard and Schroeder 2005). Unlike a phrase table it keeps long phrases, and knows the unit
// behind each.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "learning/phrases/context_order.h"
#include "learning/phrases/extraction.h"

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
  SuffixArray(const Bitext& bitext, const UnitNumbers& units);

  // The occurrences of a phrase that go on with `word`. Start from a default Found.
  Found extend(const Bitext& bitext, Found found, WordId word) const;
  Found find(const Bitext& bitext, Sentence text, Range phrase) const;
  uint32_t frequency(WordId word) const { return suffixes_.starting_with(word).size(); }
  size_t size() const { return suffixes_.places.size(); }
  WordId word_at(const Bitext& bitext, uint32_t suffix, int depth) const {
    return bitext.tokens[0][suffixes_.places[suffix] + depth].word;
  }

  // Up to `limit` occurrences, evenly spread.
  void sample(const Bitext& bitext, Found found, uint32_t limit, std::vector<Place>& out) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(suffixes_, unit_near_);
  }

 private:
  ContextOrder suffixes_;
  std::vector<uint32_t> unit_near_;  // the unit of every 32nd source cell
};

}  // namespace paramatch::learning
