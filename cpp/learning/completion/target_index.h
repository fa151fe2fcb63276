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
  TargetIndex(const Bitext& bitext, const UnitNumbers& units, const Workers& workers);

  // In the bitext's target tokens.
  uint32_t place(Places places, size_t k) const { return places_[places.begin + k]; }
  Places all_places() const { return {0, narrow(places_.size())}; }
  Places places_after(WordId word) const { return {buckets_[word], buckets_[word + 1]}; }
  // For the last one, two, ... words of a text, as long as there are any, the places after them.
  // `backwards` starts with the last word, and a kBoundary in it is the start of the text.
  std::vector<Places> places_after(const Bitext& bitext, std::span<const WordId> backwards) const;
  std::span<const WordId> words_starting(const Vocabulary& vocabulary, TextView letters) const {
    return words_.starting(vocabulary, letters);
  }

  template <class Archive>
  void fields(Archive& archive) {
    archive(places_, buckets_, words_);
  }

 private:
  PackedNumbers places_;
  std::vector<uint32_t> buckets_;  // by the word before
  SortedWords words_;
};

}  // namespace paramatch::learning::completion
