// The exchange algorithm (Kneser and Ney 1993), as k-means: each word joins the class that best
// predicts the classes of its neighbours, its ending and its capitals.
#include "learning/language_model/word_classes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace paramatch::learning {
namespace {

constexpr int kClasses = 128;
constexpr int kOwnClasses = 40;  // for the commonest words, one each
constexpr int kRounds = 8, kRoundsForNewWords = 1;
constexpr int kEndings = 1024;

struct Neighbour {
  WordId word;
  bool follows;
  float weight;
};

std::vector<std::vector<Neighbour>> neighbours_of(const NgramCounts& counts) {
  std::vector<std::vector<Neighbour>> all(counts.ids);
  for (const NgramCount& pair : counts.bigrams) {
    // A memory repeats itself, and a repeat says little.
    const float weight = 1 + std::log(static_cast<float>(pair.count));
    all[pair.context()].push_back({pair.last(), true, weight});
    all[pair.last()].push_back({narrow(pair.context()), false, weight});
  }
  return all;
}

Hash ending_of(const Vocabulary& vocabulary, WordId word, size_t letters) {
  const TextView spelling = vocabulary.spelling(word);
  Hash hash = combine(letters, vocabulary.usual_casing(word) == Casing::kLower);
  for (const char32_t code :
       spelling.substr(spelling.size() - std::min(letters, spelling.size()))) {
    hash = combine(hash, character(code).folded);
  }
  return hash;
}

}  // namespace

std::vector<WordId> word_classes(const Vocabulary& vocabulary, const NgramCounts& counts,
                                 const std::vector<WordId>& earlier) {
  const std::vector<std::vector<Neighbour>> neighbours = neighbours_of(counts);
  std::vector<WordId> classes(vocabulary.size(), kUnknown), words;
  std::iota(classes.begin(), classes.begin() + kFirstWord, 0);
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    if (!neighbours[word].empty()) words.push_back(word);
  }
  std::ranges::stable_sort(words, std::greater<>(),
                           [&](WordId word) { return neighbours[word].size(); });
  const int first_shared = kFirstWord + kOwnClasses, all = first_shared + kClasses;
  const auto is_settled = [&](WordId word) {
    return word < earlier.size() && earlier[word] != kUnknown;
  };
  for (int k = 0; k < length(words); ++k) {
    const WordId word = words[k];
    const auto by_ending = static_cast<WordId>(ending_of(vocabulary, word, 2) % kClasses);
    classes[word] = is_settled(word)                     ? earlier[word]
                    : earlier.empty() && k < kOwnClasses ? kFirstWord + k
                                                         : first_shared + by_ending;
  }
  std::erase_if(words, [&](WordId word) { return classes[word] < WordId{first_shared}; });

  const auto for_traits = [&](WordId word, auto visit) {
    for (const auto& [other, follows, weight] : neighbours[word])
      visit(2 * classes[other] + follows, weight);
    for (const size_t letters : {1, 2, 3})
      visit(2 * all + ending_of(vocabulary, word, letters) % kEndings, 1.0F);
  };
  const int traits = 2 * all + kEndings;
  const int rounds = earlier.empty() ? kRounds : kRoundsForNewWords;
  for (int round = 0; round < rounds && !words.empty(); ++round) {
    std::vector<float> chances(traits * kClasses, 0.05F),
        totals(kClasses, 0.05F * static_cast<float>(traits));
    for (const WordId word : words) {
      const WordId own = classes[word] - first_shared;
      for_traits(word, [&](size_t trait, float weight) {
        chances[trait * kClasses + own] += weight;
        totals[own] += weight;
      });
    }
    for (size_t k = 0; k < chances.size(); ++k)
      chances[k] = std::log(chances[k] / totals[k % kClasses]);
    std::vector<WordId> next = classes;
    for (const WordId word : words) {
      if (is_settled(word)) continue;
      std::array<float, kClasses> fits{};
      for_traits(word, [&](size_t trait, float weight) {
        for (int k = 0; k < kClasses; ++k) fits[k] += weight * chances[trait * kClasses + k];
      });
      next[word] =
          first_shared + static_cast<WordId>(std::ranges::max_element(fits) - fits.begin());
    }
    classes = std::move(next);
  }
  return classes;
}

}  // namespace paramatch::learning
