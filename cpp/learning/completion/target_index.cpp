#include "learning/completion/target_index.h"

namespace paramatch::learning::completion {
namespace {

constexpr size_t kMostPlaces = 12'000'000;

// The word so many places before the one before `place`.
WordId word_before(const std::vector<CorpusToken>& tokens, uint32_t place, uint32_t steps) {
  return place > steps ? WordId{tokens[place - steps - 1].word} : WordId{kBoundary};
}

}  // namespace

TargetIndex::TargetIndex(const Bitext& bitext, const UnitNumbers& units)
    : order_(bitext, kTarget, bitext.sample(units, kMostPlaces), ContextOrder::Reading::kBackwards,
             kLongestContext) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  std::vector<char> is_used(vocabulary.size());
  for (const uint32_t unit : units) {
    for (const CorpusToken& token : bitext.target(unit)) is_used[token.word] = true;
  }
  words_ = SortedWords(vocabulary, [&](WordId word) { return is_used[word]; });
}

std::vector<TargetIndex::Places> TargetIndex::places_after(
    const Bitext& bitext, std::span<const WordId> backwards) const {
  std::vector<Places> found;
  if (!order_.places.size()) return found;
  Places places = places_after(backwards[0]);
  for (uint32_t steps = 1; places.size(); ++steps) {
    found.push_back(places);
    if (steps == std::min<size_t>(kLongestContext, backwards.size()) ||
        backwards[steps - 1] == kBoundary)
      break;
    places = order_.places.equal_range(places, backwards[steps], [&](uint32_t place) {
      return word_before(bitext.tokens[kTarget], place, steps);
    });
  }
  return found;
}

}  // namespace paramatch::learning::completion
