// The target language's trigram model, with interpolated Kneser-Ney smoothing.
#pragma once

#include <vector>

#include "learning/corpus/bitext.h"

namespace paramatch::learning {

class NgramModel {
 public:
  struct Score {
    float log_chance;
    int order;  // of the longest n-gram that was seen
  };

  NgramModel() = default;
  // With `classes`, it models the class of each word in place of the word.
  NgramModel(const Bitext& bitext, const UnitNumbers& units,
             const std::vector<WordId>& classes = {});

  // A segment starts after two kBoundary and ends with one.
  Score score(WordId first, WordId second, WordId word) const;
  float unigram(WordId word) const { return unigrams_[word].log_chance; }

  template <class Archive>
  void fields(Archive& archive) {
    archive(unigrams_, table_);
  }

 private:
  struct Unigram {
    float log_chance = 0, log_backoff = 0;
  };
  // An n-gram is known by 32 bits of its hash. The logarithms are in thousandths.
  struct Entry {
    uint32_t mark = 0;
    int16_t log_chance = 0, log_backoff = 0;
  };

  size_t home(uint64_t ngram) const;
  size_t place(uint64_t ngram) const;
  Entry& insert(uint64_t ngram);

  std::vector<Unigram> unigrams_ = std::vector<Unigram>(kFirstWord);
  std::vector<Entry> table_ = std::vector<Entry>(1);
};

}  // namespace paramatch::learning
