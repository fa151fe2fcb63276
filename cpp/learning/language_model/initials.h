// Which letters the next word starts with, after each frequent word. It tells "le" from "l'" and
// "a" from "an" before a word that neither has been seen with.
#pragma once

#include "learning/language_model/ngram_counts.h"

namespace paramatch::learning {

class InitialLetters {
 public:
  InitialLetters() = default;
  InitialLetters(const Vocabulary& vocabulary, const NgramCounts& counts);

  // The logarithm of how much likelier the letter is after this word than anywhere, up to 0.
  float log_ratio(WordId previous, char32_t initial) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(after_word_, words_, letters_, total_);
  }

 private:
  Table<float> after_word_, words_, letters_;
  float total_ = 1;
};

}  // namespace paramatch::learning
