#include "learning/corpus/sorted_words.h"

#include <algorithm>

namespace paramatch::learning {

int compare_folded(TextView a, TextView b) {
  const int shared = shared_beginning(a, b);
  if (shared == std::min(length(a), length(b))) return length(a) - length(b);
  return character(a[shared]).folded < character(b[shared]).folded ? -1 : 1;
}

void SortedWords::sort(const Vocabulary& vocabulary) {
  std::ranges::stable_sort(words_, [&](WordId a, WordId b) {
    return compare_folded(vocabulary.spelling(a), vocabulary.spelling(b)) < 0;
  });
}

std::span<const WordId> SortedWords::starting(const Vocabulary& vocabulary,
                                              TextView letters) const {
  const auto order = [&](WordId word) {
    return compare_folded(vocabulary.spelling(word).substr(0, letters.size()), letters);
  };
  const auto first = std::partition_point(words_.begin(), words_.end(),
                                          [&](WordId word) { return order(word) < 0; });
  return {first,
          std::partition_point(first, words_.end(), [&](WordId word) { return order(word) == 0; })};
}

}  // namespace paramatch::learning
