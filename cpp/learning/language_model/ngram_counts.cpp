#include "learning/language_model/ngram_counts.h"

#include <algorithm>
#include <numeric>

namespace paramatch::learning {
namespace {

// A radix sort, from the last word to the first.
void sort_by_words(std::vector<NgramCount>& ngrams, int order, size_t ids) {
  std::vector<NgramCount> sorted(ngrams.size());
  for (int skipped = 0; skipped < order; ++skipped) {
    std::vector<uint32_t> starts(ids + 1);
    for (const NgramCount& one : ngrams) ++starts[one.last(skipped) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const NgramCount& one : ngrams) sorted[starts[one.last(skipped)]++] = one;
    ngrams.swap(sorted);
  }
}

// Adds up the counts of equal n-grams. A memory repeats itself, so this leaves far fewer to sort.
class Adder {
 public:
  void add(uint64_t words, uint32_t count) {
    // Each waits in a queue while its slot is fetched.
    NgramCount& waiting = queue_[added_++ % queue_.size()];
    settle(waiting);
    waiting = {words, count};
    prefetch(&slots_[home(words)]);
  }

  std::vector<NgramCount> sorted(int order, size_t ids) && {
    for (const NgramCount& waiting : queue_) settle(waiting);
    std::erase_if(slots_, [](const NgramCount& slot) { return slot.count == 0; });
    slots_.shrink_to_fit();
    sort_by_words(slots_, order, ids);
    return std::move(slots_);
  }

 private:
  size_t home(uint64_t words) const { return place_among(scramble(words), slots_.size()); }

  NgramCount& slot_of(uint64_t words) {
    size_t at = home(words);
    while (slots_[at].count && slots_[at].words != words) at = at + 1 < slots_.size() ? at + 1 : 0;
    return slots_[at];
  }

  void settle(const NgramCount& one) {
    if (one.count == 0) return;
    NgramCount& slot = slot_of(one.words);
    if (slot.count) {
      slot.count += one.count, ++slot.contexts;
      return;
    }
    slot = one;
    if (++used_ * 3 < slots_.size() * 2) return;
    for (const NgramCount& old : std::exchange(slots_, std::vector<NgramCount>(used_ * 3))) {
      if (old.count) slot_of(old.words) = old;
    }
  }

  std::vector<NgramCount> slots_ = std::vector<NgramCount>(1024);
  std::array<NgramCount, 16> queue_{};
  size_t added_ = 0, used_ = 0;
};

std::vector<NgramCount> bigrams_of(const std::vector<NgramCount>& trigrams, size_t ids) {
  Adder adder;
  for (const NgramCount& trigram : trigrams) adder.add(trigram.last_two(), trigram.count);
  return std::move(adder).sorted(2, ids);
}

}  // namespace

NgramCounts::NgramCounts(const Bitext& bitext, const UnitNumbers& units)
    : ids(bitext.vocabulary.size()) {
  Adder adder;
  for (const uint32_t unit : units) {
    const Sentence target = bitext.target(unit);
    NgramCount trigram{0, 1};
    for (int at = 0; at <= target.size; ++at) {
      trigram.words = trigram.last_two() << kWordBits | target[at].word;
      adder.add(trigram.words, 1);
    }
  }
  trigrams = std::move(adder).sorted(3, ids);
  bigrams = bigrams_of(trigrams, ids);
}

NgramCounts::NgramCounts(const NgramCounts& of_words, const std::vector<WordId>& classes)
    : ids(std::ranges::max(classes) + 1) {
  Adder adder;
  for (const NgramCount& trigram : of_words.trigrams) {
    uint64_t words = 0;
    for (const int skipped : {2, 1, 0}) words = words << kWordBits | classes[trigram.last(skipped)];
    adder.add(words, trigram.count);
  }
  trigrams = std::move(adder).sorted(3, ids);
  bigrams = bigrams_of(trigrams, ids);
}

}  // namespace paramatch::learning
