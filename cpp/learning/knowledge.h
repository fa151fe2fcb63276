// All that is counted from some units of an aligned bitext.
#pragma once

#include <array>
#include <cmath>
#include <memory>

#include "aligner.h"
#include "brackets.h"
#include "ngrams.h"
#include "order.h"
#include "phrases.h"

namespace paramatch::learning {

constexpr int kLongestSegment = 1000;  // in tokens; past it, nothing is repaired

// A stored pair, aligned when it is needed, so that it may be newer than the model.
struct AlignedPair {
  Segment source, target;
  bool aligned = false;
};

struct Knowledge {
  using Forms = std::array<Word, 4>;  // ends at the first kBoundary

  std::shared_ptr<Bitext> bitext = std::make_shared<Bitext>();
  Lexicon lexicon;
  PhraseIndex phrases;
  NgramModel ngrams;
  // Rare words are classed by their endings, so that agreement is known for words seldom seen.
  std::vector<Word> classes;
  NgramModel class_ngrams;
  std::vector<Bracket> brackets;
  WordOrder order;
  // For each target word, its other forms: le has la, l' and les.
  std::vector<Forms> forms = std::vector<Forms>(kFirstWord);
  Table<Word> by_beginning;  // source words, under all but their last few letters

  Knowledge() = default;
  Knowledge(std::shared_ptr<Bitext> aligned, const std::vector<uint32_t>& units,
            const Workers& workers);

  const Vocabulary& vocabulary() const { return bitext->vocabulary; }
  bool trained() const { return phrases.size() > 0; }
  // The commonest source word that differs from this one only in its ending, or kUnknown.
  Word relative(TextView word) const;
  // How much a target word tells, from 0 to about 1.
  float target_rarity(Word word) const { return -ngrams.unigram(word) / 12; }
  // How much a source word tells: near 1 for one never seen, near 0.2 for the commonest.
  float rarity(Word word) const {
    const auto seen = static_cast<float>(word == kUnknown ? 0 : phrases.frequency(word));
    return 1 - std::log(seen + 1) / std::log(static_cast<float>(phrases.size()) + 100);
  }
  // The chances of the target word given the source word, and the reverse.
  std::pair<float, float> chances(Word source, Word target) const;

  // Links a pair whose twins have been found. `aligner` then holds its posteriors, unless a side is
  // empty or too long or nothing has been learned.
  void align(AlignedPair& pair, PairAligner& aligner) const;
  AlignedPair aligned(Text source, Text target) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(*bitext, lexicon, phrases, ngrams, classes, class_ngrams, brackets, order, forms,
            by_beginning);
  }
};

}  // namespace paramatch::learning
