#include "learning/corpus/companions.h"

#include "learning/corpus/bitext.h"

namespace paramatch::learning {
namespace {

constexpr int kFarthestCompanion = 3;
constexpr size_t kFillerInterval = 1000;

struct Support {
  float times, share;
};
// For a source word without a link, the share is of the times that it has none.
constexpr Support kLeastSupport[2] = {{3, 0.05F}, {2, 0.5F}};

// The target's tokens without links on either side of a word's translation, or, if it has none,
// beside those of its neighbours.
template <class Visit>
void for_unlinked_beside(Sentence source, int i, Sentence target, Visit visit) {
  int before = i, after = i;
  while (before >= 0 && !source[before].linked()) --before;
  while (after < source.size && !source[after].linked()) ++after;
  const int last = before < 0 ? -1 : source[before].last;
  const int first = after == source.size ? target.size : source[after].first;
  const auto is_free = [&](int j, int edge) {
    return j >= 0 && j < target.size && std::abs(j - edge) <= kFarthestCompanion &&
           !target[j].linked();
  };
  Range following{last + 1, last + 1};
  while (is_free(following.end, last)) visit(following.end++);
  for (int j = first - 1; is_free(j, first) && !following.contains(j); --j) visit(j);
}

// All but short words, and frequent ones that mostly translate nothing.
std::vector<bool> possible_companions(const Bitext& bitext, const WordCounts& targets) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  const size_t tokens = bitext.tokens[kTarget].size();
  const auto& [seen, unlinked] = targets;
  std::vector<bool> possible(vocabulary.size());
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    const TextView spelling = vocabulary.spelling(word);
    const bool is_short =
        length(spelling) < kShortestContentWord && character(spelling[0]).script == Script::kLetter;
    const bool is_filler =
        seen[word] * kFillerInterval >= tokens && 2 * unlinked[word] >= seen[word];
    possible[word] = vocabulary.is_word(word) && !is_short && !is_filler;
  }
  return possible;
}

}  // namespace

Companions::Companions(const Bitext& bitext, const WordCounts& targets) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  const std::vector<bool> possible = possible_companions(bitext, targets);
  std::vector<std::array<float, 2>> seen(vocabulary.size());
  std::array<Table<float>, 2> together;
  for (size_t unit = 0; unit < bitext.size(); ++unit) {
    const Sentence source = bitext.source(unit), target = bitext.target(unit);
    for (int i = 0; i < source.size; ++i) {
      const CorpusToken& word = source[i];
      const bool linked = word.linked();
      seen[word.word][0] += !linked, ++seen[word.word][1];
      if (!linked && length(vocabulary.spelling(word.word)) < kShortestContentWord) continue;
      const auto count = [&](int j) {
        if (possible[target[j].word]) ++together[linked][pair_key(word.word, target[j].word)];
      };
      for_unlinked_beside(source, i, target, count);
      for (int j = word.first; word.first < word.last && j <= word.last; ++j) {
        if (!target[j].linked() || (target[j].first <= i && i <= target[j].last)) count(j);
      }
    }
  }
  for (const bool linked : {false, true}) {
    const auto [times, share] = kLeastSupport[linked];
    for (const uint64_t key : together[linked].keys()) {
      const WordId word = narrow(key >> 32);
      if (vocabulary.is_word(word) &&
          together[linked].get(key) >= std::max(times, share * seen[word][linked]))
        pairs_[linked][key] = true;
    }
  }
}

void Companions::attach(std::span<CorpusToken> source, std::span<CorpusToken> target) const {
  for (int i = 0; i < length(source); ++i) {
    const Table<char>& pairs = pairs_[source[i].linked()];
    for_unlinked_beside({source.data(), length(source)}, i, {target.data(), length(target)},
                        [&](int j) {
                          if (pairs.get(pair_key(source[i].word, target[j].word)))
                            source[i].link(j), target[j].link(i);
                        });
  }
}

}  // namespace paramatch::learning
