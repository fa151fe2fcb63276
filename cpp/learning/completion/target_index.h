// A memory's targets, indexed for what comes next: after some words, and after some letters.
#pragma once

#include "learning/model/statistics.h"

namespace paramatch::learning::completion {

// Compares case-folded letters, as strcmp does.
int compare_folded(TextView a, TextView b);
inline bool starts_folded(TextView word, TextView letters) {
  return word.size() >= letters.size() && !compare_folded(word.substr(0, letters.size()), letters);
}

constexpr int kLongestContext = 6;

// It sorts the places in the targets by the words before them, read backwards, so the places after
// a longer context lie among those after a shorter one.
class TargetIndex {
 public:
  using Places = std::span<const uint32_t>;  // in the bitext's target tokens

  TargetIndex() = default;
  TargetIndex(const Bitext& bitext, const UnitNumbers& units, const Workers& workers);

  Places all_places() const { return places_; }
  Places places_after(WordId word) const {
    return all_places().subspan(buckets_[word], buckets_[word + 1] - buckets_[word]);
  }
  // For the last one, two, ... words of a text, as long as there are any, the places after them.
  // `backwards` starts with the last word, and a kBoundary in it is the start of the text.
  std::vector<Places> places_after(const Bitext& bitext, std::span<const WordId> backwards) const;
  // In alphabetical order, so that any word spelled just so comes first.
  std::span<const WordId> words_starting(const Vocabulary& vocabulary, TextView letters) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(places_, buckets_, alphabetical_);
  }

 private:
  std::vector<uint32_t> places_;
  std::vector<uint32_t> buckets_;  // by the word before
  std::vector<WordId> alphabetical_;
};

}  // namespace paramatch::learning::completion
