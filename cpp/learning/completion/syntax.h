// Two stand-ins for a grammar, trained on the memory's links: the order in which source words are
// translated, and the words that a source and a prefix call for beyond an n-gram's reach.
#pragma once

#include "learning/completion/hashed_regression.h"
#include "learning/completion/target_index.h"

namespace paramatch::learning::completion {

constexpr int kFarthestSwap = 16;  // words that are farther apart keep their order

// What the regressions see of a source.
class SourceShapes {
 public:
  struct Word {
    WordId id = kBoundary;     // kUnknown if it is rare
    uint32_t shape = 0;        // a function word itself; else its capitals and last letters
    int marks = 0, stops = 0;  // that the source has before it
    uint32_t opener = 0;       // the shape of its clause's first word
  };

  // `text` spells the words that the vocabulary lacks.
  SourceShapes(const Statistics& statistics, Sentence source, const Segment* text = nullptr);

  int size() const { return length(words_); }
  Word operator[](int at) const { return at >= 0 && at < size() ? words_[at] : Word{}; }

 private:
  std::vector<Word> words_;
};

class Syntax {
 public:
  using Context = FeatureList<20>;

  Syntax() = default;
  Syntax(const Statistics& statistics, const UnitNumbers& units, const TargetIndex& index,
         const Workers& workers);

  // The chance that `right` is translated before `left` (Tromble and Eisner 2009).
  float swap_chance(const SourceShapes& source, int left, int right) const;
  // `last` is the source position that the prefix translated last, or -1.
  static Context context_of(const Statistics& statistics, const SourceShapes& source, int last,
                            std::span<const WordId> prefix);
  // The logarithm of how much likelier the word is in this context than in most.
  float lift(const Statistics& statistics, const Context& context, WordId word) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(swaps_, words_);
  }

 private:
  void learn_swaps(const Statistics& statistics, uint32_t unit);
  void learn_words(const Statistics& statistics, uint32_t unit, const TargetIndex& index);

  HashedRegression swaps_, words_;
};

}  // namespace paramatch::learning::completion
