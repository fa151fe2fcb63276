// How well a target word follows the two before it, by the memory and by a query's matches.
#pragma once

#include "learning/model/output_word.h"
#include "learning/repair/features.h"

namespace paramatch::learning {

class Fluency {
 public:
  Fluency(const Statistics& statistics, const Features& weights, int query_size);

  // Call it for each match before the rest. The shares of the matches add up to 1.
  void add_match(const Segment& target, float share);
  void add_matches_of(const Fluency& other) { in_matches_ = other.in_matches_; }
  // The share of the matches that have the word.
  float share_with(WordId word) const { return in_matches_.get(pair_key(kAbsent, word)); }

  void add_features(WordId first, WordId second, const OutputWord& word, Features& features) const;
  // The weighted sum of those features.
  float score(WordId first, WordId second, const OutputWord& word) {
    return triples_.get(key_of(first, second, word), [&] { return weigh(first, second, word); });
  }
  void expect_scores(WordId first, WordId second, std::span<const OutputWord> words) const {
    for (const OutputWord& output : words) {
      if (!triples_.has(key_of(first, second, output)))
        statistics_.ngrams.expect_score(first, second, output.word);
      first = std::exchange(second, output.word);
    }
  }
  // As Agreement::pass.
  float agreement(Agreement::Scope& scope, WordId word) {
    const WordId governor = statistics_.agreement.advance(scope, word);
    if (governor == kBoundary) return 0;
    return agreements_.get(pair_key(governor, word),
                           [&] { return statistics_.agreement.log_ratio(governor, word); });
  }

 private:
  // Of an unknown word, only the first letter counts.
  static uint64_t key_of(WordId first, WordId second, const OutputWord& word) {
    const uint64_t last = word.word == kUnknown && !word.spelling.empty()
                              ? uint64_t{1} << 63 | word.spelling[0]
                              : word.word;
    return (uint64_t{first} << kWordBits | second) << kWordBits | last;
  }

  // Both report to note(feature, value). The first returns the order of the n-gram that was seen.
  template <class Note>
  int note_triple(WordId first, WordId second, WordId word, Note note) const;
  template <class Note>
  void note_pair(WordId second, const OutputWord& word, bool is_unseen, Note note) const;
  float weigh(WordId first, WordId second, const OutputWord& word);

  const Statistics& statistics_;
  const Features& weights_;
  Table<float> in_matches_;
  Cache triples_, pairs_, agreements_;
};

}  // namespace paramatch::learning
