// The target language's trigram model, with interpolated Kneser-Ney smoothing.
#pragma once

#include <optional>
#include <vector>

#include "learning/language_model/ngram_counts.h"

namespace paramatch::learning {

class NgramModel {
 public:
  struct Score {
    float log_chance;
    int order;  // of the longest n-gram that was seen
  };

  NgramModel() = default;
  // Past `most_trigrams`, those seen once are left out: they would take most of the table, and add
  // little.
  explicit NgramModel(const NgramCounts& counts, size_t most_trigrams = 4'000'000);

  // A segment starts after two kBoundary and ends with one.
  Score score(WordId first, WordId second, WordId word) const;
  bool has(WordId first, WordId second) const {
    return first != kBoundary && score(kUnknown, first, second).order > 1;
  }
  // How much likelier a word is after another than anywhere, as a logarithm. None if it is unseen.
  std::optional<float> log_lift(WordId first, WordId second) const {
    const Score pair = score(kUnknown, first, second);
    return pair.order > 1 ? std::optional(pair.log_chance - unigram(second)) : std::nullopt;
  }
  float log_chance_of_pair(WordId first, WordId second) const {
    return unigram(first) + score(kUnknown, first, second).log_chance;
  }
  void expect_score(WordId first, WordId second, WordId word) const;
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

  // Whether any word has followed it.
  bool is_continued(WordId word) const { return unigrams_[word].log_backoff != 0; }
  size_t home(uint64_t ngram) const;
  size_t place(uint64_t ngram) const;
  Entry& insert(uint64_t ngram);

  std::vector<Unigram> unigrams_ = std::vector<Unigram>(kFirstWord);
  std::vector<Entry> table_ = std::vector<Entry>(1);
};

}  // namespace paramatch::learning
