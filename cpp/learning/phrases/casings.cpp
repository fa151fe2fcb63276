#include "learning/phrases/casings.h"

namespace paramatch::learning {

std::vector<Casing> own_casings(const Bitext& bitext, const UnitNumbers& units) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  std::vector<int> leads(vocabulary.size());  // of small letters over capitals
  for (const uint32_t unit : units) {
    const Sentence source = bitext.source(unit), target = bitext.target(unit);
    for (int j = 1; j < target.size; ++j) {
      const CorpusToken& token = target[j];
      if (!token.linked() || !vocabulary.is_word(target[j - 1].word) ||
          vocabulary.modifier(target[j - 1].word))
        continue;
      if (static_cast<Casing>(source[token.first].casing) != Casing::kLower) continue;
      leads[token.word] += static_cast<Casing>(token.casing) == Casing::kLower ? 1 : -1;
    }
  }
  std::vector<Casing> casings;
  for (WordId word = 0; word < vocabulary.size(); ++word)
    casings.push_back(leads[word] > 0 ? Casing::kLower : vocabulary.usual_casing(word));
  return casings;
}

}  // namespace paramatch::learning
