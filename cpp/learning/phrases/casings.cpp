#include "learning/phrases/casings.h"

namespace paramatch::learning {
namespace {

constexpr float kShareOfRarerCasing = 0.1F;  // with less, a word or a place has only one
constexpr float kFewestOfPair = 2, kFewestAfterWord = 8;

template <class Visit>
void for_words_of_small_sources(const Bitext& bitext, const UnitNumbers& units, Visit visit) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  for (const uint32_t unit : units) {
    const Sentence source = bitext.source(unit), target = bitext.target(unit);
    for (int j = 1; j < target.size; ++j) {
      const WordId previous = target[j - 1].word;
      if (target[j].linked() && vocabulary.is_word(previous) && !vocabulary.modifier(previous) &&
          static_cast<Casing>(source[target[j].first].casing) == Casing::kLower)
        visit(previous, target[j]);
    }
  }
}

}  // namespace

Casings::Casings(const Bitext& bitext, const UnitNumbers& units) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  std::vector<CapitalCount> tallies(vocabulary.size());
  for_words_of_small_sources(
      bitext, units, [&](WordId, const CorpusToken& token) { tallies[token.word].add(token); });
  for (WordId word = 0; word < vocabulary.size(); ++word) {
    own_.push_back(tallies[word].is_mostly_small() ? Casing::kLower
                                                   : vocabulary.usual_casing(word));
  }
  for_words_of_small_sources(bitext, units, [&](WordId previous, const CorpusToken& token) {
    const CapitalCount& own = tallies[token.word];
    if (own.rarer() < kShareOfRarerCasing * own.all || !vocabulary.is_word(token.word)) return;
    for (const uint64_t key : {pair_key(previous, token.word), pair_key(previous, kBoundary),
                               pair_key(kBoundary, token.word)})
      by_place_[key].add(token);
  });
}

std::optional<Casing> Casings::after(WordId previous, WordId word) const {
  if (previous == kBoundary || !by_place_.position(pair_key(kBoundary, word))) return std::nullopt;
  CapitalCount tally = by_place_.get(pair_key(previous, word));
  if (tally.all < kFewestOfPair) {
    tally = by_place_.get(pair_key(previous, kBoundary));
    if (tally.all < kFewestAfterWord) return std::nullopt;
  }
  if (tally.rarer() >= kShareOfRarerCasing * tally.all) return std::nullopt;
  return tally.is_mostly_small() ? Casing::kLower : Casing::kTitle;
}

}  // namespace paramatch::learning
