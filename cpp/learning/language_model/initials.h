// Which letters the next word starts with, after each frequent word. It tells "le" from "l'" and
// "a" from "an" before a word that neither has been seen with.
#pragma once

#include "learning/language_model/ngram_counts.h"

namespace paramatch::learning {

// The keys of "della" and "dello" for "dell'", or the reverse. Most will be those of no word.
std::vector<Hash> elision_twins(TextView word, const Tokenizer& language);

class InitialLetters {
 public:
  InitialLetters() = default;
  InitialLetters(const Vocabulary& vocabulary, const NgramCounts& counts);

  // The logarithm of how much likelier the letter is after this word than anywhere, up to 0.
  float log_ratio(WordId previous, char32_t initial) const;
  // Likewise after any elided word.
  float log_ratio_after_elision(char32_t initial) const { return log_ratio(kAnyElided, initial); }

  template <class Archive>
  void fields(Archive& archive) {
    archive(after_word_, words_, letters_, total_);
  }

 private:
  static constexpr WordId kAnyElided = kAbsent - 1;

  Table<float> after_word_, words_, letters_;
  float total_ = 1;
};

}  // namespace paramatch::learning
