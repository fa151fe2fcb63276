#include "learning/checking/contrast.h"

#include <set>

namespace paramatch::learning {
namespace {

constexpr uint32_t kContrastSamples = 200;
constexpr float kSideBySideByChance = 0.003F, kLikePlacesByChance = 0.01F;  // shares of the uses
constexpr size_t kUnseenUses = 5, kUnseenPlaces = 2;  // so that one of very few tells little
constexpr int kWordsOfPlace = 2;                      // on each side

}  // namespace

bool is_seen_with(const Statistics& statistics, Sentence source, Range phrase, int at,
                  WordId instead) {
  if (phrase.begin < 0 || phrase.end > source.size) return false;
  SuffixArray::Found found;
  for (int k = phrase.begin; k < phrase.end; ++k) {
    const WordId word = k == at ? instead : source[k].word;
    found = statistics.phrases.extend(*statistics.bitext, found, word);
    if (!found.size()) return false;
  }
  return true;
}

float contrast_of(const Statistics& statistics, WordId one, WordId other) {
  const SuffixArray& phrases = statistics.phrases;
  const Bitext& bitext = *statistics.bitext;
  const Vocabulary& vocabulary = statistics.vocabulary();
  if (phrases.frequency(one) > phrases.frequency(other)) std::swap(one, other);
  std::vector<SuffixArray::Place> uses;
  phrases.sample(bitext, phrases.extend(bitext, {}, one), kContrastSamples, uses);
  float side_by_side = 0, like_places = 0;
  std::set<uint64_t> places;
  for (const auto [unit, at] : uses) {
    const Sentence source = bitext.source(unit);
    for (const int step : {-1, 1}) {
      side_by_side += vocabulary.stem(word_at(source, at + 2 * step)) == vocabulary.stem(other) &&
                      statistics.is_function_word(kSource, word_at(source, at + step));
    }
    const Range place{at - kWordsOfPlace, at + kWordsOfPlace + 1};
    if (places.insert(pair_key(word_at(source, at - 1), word_at(source, at + 1))).second)
      like_places += is_seen_with(statistics, source, place, at, other);
  }
  const auto log_ratio = [](float count, size_t all, float by_chance) {
    return std::log1p(count / static_cast<float>(all) / by_chance);
  };
  return log_ratio(side_by_side, uses.size() + kUnseenUses, kSideBySideByChance) +
         log_ratio(like_places, places.size() + kUnseenPlaces, kLikePlacesByChance);
}

}  // namespace paramatch::learning
