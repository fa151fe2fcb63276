// Links that the aligners leave out, since the two must agree and have learned from a sample. They
// give "checksum" only the "somme" of "somme de contrôle", and miss a frequent word's rarer senses.
// The word that is left over then stands in the same place in unit after unit.
#pragma once

#include "learning/corpus/segment.h"

namespace paramatch::learning {

class Bitext;
struct WordCounts;

class Companions {
 public:
  Companions() = default;
  Companions(const Bitext& linked, const WordCounts& targets);

  // Gives links only to target words that have none.
  void attach(std::span<CorpusToken> source, std::span<CorpusToken> target) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(pairs_[0], pairs_[1]);
  }

 private:
  // By pair_key(source word, target word): for a source word without a link, and for one with.
  std::array<Table<char>, 2> pairs_;
};

}  // namespace paramatch::learning
