#include "learning/completion/target_index.h"

#include <numeric>

#include "learning/phrases/context_order.h"

namespace paramatch::learning::completion {
namespace {

constexpr size_t kMostPlaces = 12'000'000;

// The word so many places before the one before `place`.
WordId word_before(const std::vector<CorpusToken>& tokens, uint32_t place, uint32_t steps) {
  return place > steps ? WordId{tokens[place - steps - 1].word} : WordId{kBoundary};
}

}  // namespace

TargetIndex::TargetIndex(const Bitext& bitext, const UnitNumbers& units, const Workers& workers)
    : buckets_(bitext.vocabulary.size() + 1) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  const std::vector<CorpusToken>& tokens = bitext.tokens[kTarget];
  const UnitNumbers sample = bitext.sample(units, kMostPlaces);
  const auto for_each_place = [&](auto visit) {
    for (const uint32_t unit : sample) {
      for (uint32_t place = bitext.starts[kTarget][unit]; place < bitext.starts[kTarget][unit + 1];
           ++place)
        visit(place, word_before(tokens, place, 0));
    }
  };
  for_each_place([&](uint32_t, WordId before) { ++buckets_[before + 1]; });
  std::partial_sum(buckets_.begin(), buckets_.end(), buckets_.begin());
  std::vector<uint32_t> places(buckets_.back());
  std::vector<uint32_t> next = buckets_;
  for_each_place([&](uint32_t place, WordId before) { places[next[before]++] = place; });
  workers.each(vocabulary.size(), [&](size_t word, int) {
    static_assert(kLongestContext - 1 <= kMostSortedWords);
    // Nothing stands before the start of a text.
    if (word == kBoundary) return;
    const auto bucket =
        std::span(places).subspan(buckets_[word], buckets_[word + 1] - buckets_[word]);
    sort_by_context(tokens, bucket, -2, -1, kLongestContext - 1);
  });
  places_ = PackedNumbers(places);
  std::vector<char> is_used(vocabulary.size());
  for (const uint32_t unit : units) {
    for (const CorpusToken& token : bitext.target(unit)) is_used[token.word] = true;
  }
  words_ = SortedWords(vocabulary, [&](WordId word) { return is_used[word]; });
}

std::vector<TargetIndex::Places> TargetIndex::places_after(
    const Bitext& bitext, std::span<const WordId> backwards) const {
  std::vector<Places> found;
  if (!places_.size()) return found;
  Places places = places_after(backwards[0]);
  for (uint32_t steps = 1; places.size(); ++steps) {
    found.push_back(places);
    if (steps == std::min<size_t>(kLongestContext, backwards.size()) ||
        backwards[steps - 1] == kBoundary)
      break;
    places = places_.equal_range(places, backwards[steps], [&](uint32_t place) {
      return word_before(bitext.tokens[kTarget], place, steps);
    });
  }
  return found;
}

}  // namespace paramatch::learning::completion
