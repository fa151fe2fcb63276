#include "learning/completion/target_index.h"

#include <numeric>

namespace paramatch::learning::completion {
namespace {

constexpr size_t kMostPlaces = 12'000'000;

// The word so many places before the one before `place`.
WordId word_before(const std::vector<CorpusToken>& tokens, uint32_t place, uint32_t steps) {
  return place > steps ? WordId{tokens[place - steps - 1].word} : WordId{kBoundary};
}

void sort_by_context(const std::vector<CorpusToken>& tokens, std::span<uint32_t> places) {
  static_assert(kLongestContext <= 7);
  std::vector<std::tuple<uint64_t, uint64_t, uint32_t>> keyed;
  for (const uint32_t place : places) {
    uint64_t keys[2] = {};
    for (uint32_t steps = 1; steps < kLongestContext; ++steps) {
      if (word_before(tokens, place, steps - 1) == kBoundary) break;
      keys[(steps - 1) / 3] |= uint64_t{word_before(tokens, place, steps)}
                               << (2 - (steps - 1) % 3) * kWordBits;
    }
    keyed.emplace_back(keys[0], keys[1], place);
  }
  std::sort(keyed.begin(), keyed.end());
  for (size_t k = 0; k < places.size(); ++k) places[k] = std::get<2>(keyed[k]);
}

}  // namespace

int compare_folded(TextView a, TextView b) {
  const int shared = shared_beginning(a, b);
  if (shared == std::min(length(a), length(b))) return length(a) - length(b);
  return character(a[shared]).folded < character(b[shared]).folded ? -1 : 1;
}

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
  places_.resize(buckets_.back());
  std::vector<uint32_t> next = buckets_;
  for_each_place([&](uint32_t place, WordId before) { places_[next[before]++] = place; });
  workers.each(vocabulary.size(), [&](size_t word, int) {
    sort_by_context(
        tokens, std::span(places_).subspan(buckets_[word], buckets_[word + 1] - buckets_[word]));
  });
  std::vector<char> is_used(vocabulary.size());
  for (const uint32_t unit : units) {
    for (const CorpusToken& token : bitext.target(unit)) is_used[token.word] = true;
  }
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    if (is_used[word]) alphabetical_.push_back(word);
  }
  std::ranges::stable_sort(alphabetical_, [&](WordId a, WordId b) {
    return compare_folded(vocabulary.spelling(a), vocabulary.spelling(b)) < 0;
  });
}

std::vector<TargetIndex::Places> TargetIndex::places_after(
    const Bitext& bitext, std::span<const WordId> backwards) const {
  std::vector<Places> found;
  if (places_.empty()) return found;
  Places places = places_after(backwards[0]);
  for (uint32_t steps = 1; !places.empty(); ++steps) {
    found.push_back(places);
    if (steps == std::min<size_t>(kLongestContext, backwards.size()) ||
        backwards[steps - 1] == kBoundary)
      break;
    const auto word = [&](uint32_t place) {
      return word_before(bitext.tokens[kTarget], place, steps);
    };
    const auto first = std::partition_point(places.begin(), places.end(), [&](uint32_t place) {
      return word(place) < backwards[steps];
    });
    places = {first, std::partition_point(first, places.end(), [&](uint32_t place) {
                return word(place) == backwards[steps];
              })};
  }
  return found;
}

std::span<const WordId> TargetIndex::words_starting(const Vocabulary& vocabulary,
                                                    TextView letters) const {
  const auto order = [&](WordId word) {
    return compare_folded(vocabulary.spelling(word).substr(0, letters.size()), letters);
  };
  const auto first = std::partition_point(alphabetical_.begin(), alphabetical_.end(),
                                          [&](WordId word) { return order(word) < 0; });
  return {first, std::partition_point(first, alphabetical_.end(),
                                      [&](WordId word) { return order(word) == 0; })};
}

}  // namespace paramatch::learning::completion
