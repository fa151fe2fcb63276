#include "learning/model/genders.h"

#include <bit>

namespace paramatch::learning {
namespace {

constexpr float kFewestArticles = 2, kLeastShareOfGender = 0.85F;

GenderSet by_articles(WordId word, const Statistics& statistics) {
  const Vocabulary& vocabulary = statistics.vocabulary();
  std::array<float, std::numeric_limits<GenderSet>::digits> counts{};
  float all = 0;
  for (const auto [key, genders] : vocabulary.articles()) {
    const WordId article = std::has_single_bit(genders) ? vocabulary.find_key(key) : kUnknown;
    if (article == kUnknown) continue;
    const float count = statistics.agreement.count(article, word);
    counts[std::countr_zero(genders)] += count, all += count;
  }
  const auto most = std::ranges::max_element(counts);
  return *most >= std::max(kFewestArticles, kLeastShareOfGender * all)
             ? GenderSet{1} << (most - counts.begin())
             : 0;
}

}  // namespace

GenderSet gender_of(WordId word, const Statistics& statistics) {
  const Vocabulary& vocabulary = statistics.vocabulary();
  if (!vocabulary.is_word(word) || vocabulary.modifier(word)) return 0;
  if (const GenderSet own = by_articles(word, statistics)) return own;
  WordId shorter = kUnknown;
  for (size_t longest = 0; const WordId form : statistics.inflections[word]) {
    if (form == kBoundary) break;
    const TextView spelling = vocabulary.spelling(form);
    if (spelling.size() > longest && vocabulary.spelling(word).starts_with(spelling))
      shorter = form, longest = spelling.size();
  }
  return shorter == kUnknown ? 0 : by_articles(shorter, statistics);
}

}  // namespace paramatch::learning
