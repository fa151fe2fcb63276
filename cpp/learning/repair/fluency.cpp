#include "learning/repair/fluency.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr size_t kTriplesForAWord = 96;  // of the query: about twice as many as are weighed

// What a word has in common with those that could take its place. No word has such a number.
enum Trait : uint32_t { kWordClass = 1U << 30, kEnding = 1U << 31 };

uint32_t trait_of(Trait trait, WordId word, const Statistics& statistics) {
  const TextView spelling = statistics.vocabulary().spelling(word);
  if (trait == kWordClass) return trait | statistics.classes[word];
  if (length(spelling) < kShortestContentWord) return word;
  return trait | (statistics.endings[word] * 2 + (statistics.casings[word] == Casing::kLower));
}

// Those of a pair of words in which one stands for all that are like it.
std::array<uint64_t, 2> keys_by(Trait trait, WordId left, WordId right,
                                const Statistics& statistics) {
  return {pair_key(trait_of(trait, left, statistics), right),
          pair_key(left, trait_of(trait, right, statistics))};
}

}  // namespace

Fluency::Fluency(const Statistics& statistics, const Features& weights, int query_size)
    : statistics_(statistics),
      weights_(weights),
      triples_(kTriplesForAWord * std::min(query_size, kMaxAlignedTokens)),
      pairs_(triples_.size() / 2),
      agreements_(triples_.size() / 4) {}

void Fluency::add_match(const Segment& target, float share) {
  std::vector<uint64_t> keys;
  const auto add_pair = [&](WordId left, WordId right) {
    keys.push_back(pair_key(left, right));
    for (const Trait trait : {kWordClass, kEnding})
      std::ranges::copy(keys_by(trait, left, right, statistics_), std::back_inserter(keys));
  };
  WordId previous = kBoundary;
  for (const CorpusToken& token : target.tokens) {
    keys.push_back(pair_key(kAbsent, token.word));
    add_pair(std::exchange(previous, token.word), token.word);
  }
  add_pair(previous, kBoundary);
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  for (const uint64_t key : keys) in_matches_[key] += share;
}

template <class Note>
int Fluency::note_triple(WordId first, WordId second, WordId word, Note note) const {
  const std::vector<WordId>& classes = statistics_.classes;
  note(kClassLanguage,
       statistics_.class_ngrams.score(classes[first], classes[second], classes[word]).log_chance);
  const auto [log_chance, order] = statistics_.ngrams.score(first, second, word);
  note(kLanguage, log_chance);
  if (order == 2) note(kJoint, statistics_.clashes.log_ratio(second, word));
  note(kSeenTriple, order == 3);
  return order;
}

template <class Note>
void Fluency::note_pair(WordId second, const OutputWord& output, bool is_unseen, Note note) const {
  const WordId word = output.word;
  const Vocabulary& vocabulary = statistics_.vocabulary();
  if (vocabulary.modifier(second)) {
    note(kNewCompound, is_unseen);
    note(kNewHead, !vocabulary.seen_as_head(word));
    note(kNoHead, !vocabulary.seen_as_head(word) &&
                      length(vocabulary.spelling(word)) < kShortestContentWord);
  }
  if (is_unseen) {
    note(kUnseenPair, 1);
    if ((word == kUnknown || vocabulary.is_word(word)) && !output.spelling.empty())
      note(kJoint, statistics_.initials.log_ratio(second, output.spelling[0]));
    note(kJoint, statistics_.clashes.log_ratio(second, word));
  }
  const float as_it_is = std::sqrt(in_matches_.get(pair_key(second, word)));
  const auto beyond_that = [&](Trait trait) {
    const auto [left, right] = keys_by(trait, second, word, statistics_);
    return std::max(0.0F,
                    std::sqrt(std::max(in_matches_.get(left), in_matches_.get(right))) - as_it_is);
  };
  note(kPairInMatches, as_it_is);
  note(kClassPairInMatches, beyond_that(kWordClass));
  note(kEndingPairInMatches, beyond_that(kEnding));
}

void Fluency::add_features(WordId first, WordId second, const OutputWord& word,
                           Features& features) const {
  const auto note = [&](Feature feature, float value) { features[feature] += value; };
  note_pair(second, word, note_triple(first, second, word.word, note) == 1, note);
}

float Fluency::weigh(WordId first, WordId second, const OutputWord& word) {
  const auto adding_to = [&](float& sum) {
    return [&](Feature feature, float value) { sum += weights_[feature] * value; };
  };
  float of_triple = 0;
  const bool is_unseen = note_triple(first, second, word.word, adding_to(of_triple)) == 1;
  return of_triple + pairs_.get(key_of(kBoundary, second, word), [&] {
    float of_pair = 0;
    note_pair(second, word, is_unseen, adding_to(of_pair));
    return of_pair;
  });
}

}  // namespace paramatch::learning
