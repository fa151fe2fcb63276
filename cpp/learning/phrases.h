// Phrase pairs, extracted on demand through a suffix array (Callison-Burch, Bannard and Schroeder
// 2005). Unlike a phrase table it keeps long phrases, and knows the unit behind each.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "bitext.h"

namespace paramatch::learning {

constexpr int kMaxPhrase = 7;
constexpr int kMaxTranslation = 16;

// Half-open, in tokens or in characters.
struct Range {
  int begin = 0, end = 0;

  int size() const { return end - begin; }
  bool contains(int at) const { return at >= begin && at < end; }
  bool overlaps(Range other) const { return begin < other.end && other.begin < end; }
};

// The target words that translate `phrase` and nothing else, if they stand together. The range is
// empty if the phrase has no links.
std::optional<Range> translation_of(Cells source, Cells target, Range phrase);

// The occurrences of phrases that have such a translation.
size_t count_phrase_pairs(const Bitext& bitext);

class PhraseIndex {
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

  PhraseIndex() = default;
  PhraseIndex(const Bitext& bitext, const std::vector<uint32_t>& units, const Workers& workers);

  // The occurrences of a phrase that go on with `word`. Start from a default Found.
  Found extend(const Bitext& bitext, Found found, Word word) const;
  Found find(const Bitext& bitext, Cells text, Range phrase) const;
  uint32_t frequency(Word word) const { return buckets_[word + 1] - buckets_[word]; }
  size_t size() const { return suffixes_.size(); }
  Word word_at(const Bitext& bitext, uint32_t suffix, int depth) const {
    return bitext.cells[0][suffixes_[suffix] + depth].word;
  }

  // Up to `limit` occurrences, evenly spread.
  void sample(const Bitext& bitext, Found found, uint32_t limit, std::vector<Place>& out) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(suffixes_, buckets_, unit_near_);
  }

 private:
  std::vector<uint32_t> suffixes_;
  std::vector<uint32_t> buckets_ = std::vector<uint32_t>(kFirstWord + 1);  // by first word
  std::vector<uint32_t> unit_near_;  // the unit of every 32nd source cell
};

}  // namespace paramatch::learning
