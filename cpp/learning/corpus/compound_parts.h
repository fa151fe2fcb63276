// Links a source word to the compound that holds its translation. The aligners give "arbetskatalog"
// to "working" alone, so that it would go with that word, and "directory" would seem to need none.
#pragma once

#include "learning/corpus/segment.h"

namespace paramatch::learning {

class Bitext;
struct WordCounts;

class CompoundParts {
 public:
  CompoundParts() = default;
  // It knows no word unless the target's language has compounds.
  CompoundParts(const Bitext& linked, const WordCounts& targets);

  void attach(std::span<CorpusToken> source, std::span<CorpusToken> target,
              const Vocabulary& vocabulary) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(translations_, rarer_);
  }

 private:
  // Whether a target word holds the beginning of one of a source word's translations.
  bool holds(WordId target, WordId source, const Vocabulary& vocabulary) const;
  // Whether it ends with the whole of a rarer one, as "Seitennummer" does for "number".
  bool ends_with_rarer(WordId target, WordId source, const Vocabulary& vocabulary) const;

  std::vector<std::array<WordId, 2>> translations_, rarer_;  // by source word, the commonest first
};

}  // namespace paramatch::learning
