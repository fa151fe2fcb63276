// Some words of a vocabulary in alphabetical order, case aside.
#pragma once

#include <span>

#include "learning/corpus/vocabulary.h"

namespace paramatch::learning {

// Compares case-folded letters, as strcmp does.
int compare_folded(TextView a, TextView b);
inline bool starts_folded(TextView word, TextView letters) {
  return word.size() >= letters.size() && !compare_folded(word.substr(0, letters.size()), letters);
}

class SortedWords {
 public:
  SortedWords() = default;
  template <class Test>
  SortedWords(const Vocabulary& vocabulary, Test is_wanted) {
    for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
      if (is_wanted(word)) words_.push_back(word);
    }
    sort(vocabulary);
  }

  // Any word that is spelled just so comes first.
  std::span<const WordId> starting(const Vocabulary& vocabulary, TextView letters) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(words_);
  }

 private:
  void sort(const Vocabulary& vocabulary);

  std::vector<WordId> words_;
};

}  // namespace paramatch::learning
