// A memory's targets, indexed for what comes next: after some words, and after some letters.
#pragma once

#include "learning/model/statistics.h"

namespace paramatch::learning::completion {

constexpr int kLongestContext = 6;

// It sorts the places in the targets by the words before them, read backwards, so the places after
// a longer context lie among those after a shorter one.
class TargetIndex {
 public:
  using Places = Span;  // of the index

  TargetIndex() = default;
  TargetIndex(const Bitext& bitext, const UnitNumbers& units);

  // In the bitext's target tokens.
  uint32_t place(Places places, size_t k) const { return order_.places[places.begin + k]; }
  Places all_places() const { return {0, narrow(order_.places.size())}; }
  Places places_after(WordId word) const { return order_.starting_with(word); }
  // For the last one, two, ... words of a text, as long as there are any, the places after them.
  // `backwards` starts with the last word, and a kBoundary in it is the start of the text.
  std::vector<Places> places_after(const Bitext& bitext, std::span<const WordId> backwards) const;
  std::span<const WordId> words_starting(const Vocabulary& vocabulary, TextView letters) const {
    return words_.starting(vocabulary, letters);
  }

  template <class Archive>
  void fields(Archive& archive) {
    archive(order_, words_);
  }

 private:
  ContextOrder order_;
  SortedWords words_;
};

}  // namespace paramatch::learning::completion
