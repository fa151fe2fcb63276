#include "learning/model/genders.h"

#include <bit>
#include <cmath>

namespace paramatch::learning {
namespace {

constexpr float kFewestArticles = 2, kLeastShareOfGender = 0.85F, kLeastShareAfterArticle = 0.03F;

// A noun as short and frequent as "page" counts among the small words, and so is in no article's
// scope.
float uses_with(WordId article, WordId word, const Statistics& statistics) {
  const float in_scope = statistics.agreement.count(article, word);
  if (in_scope > 0 || !statistics.is_function_word(kTarget, word)) return in_scope;
  const auto [log_chance, order] = statistics.ngrams.score(kUnknown, article, word);
  const float after = std::exp(log_chance) * static_cast<float>(statistics.target_counts[article]);
  return order > 1 && after >= kLeastShareAfterArticle *
                                   static_cast<float>(statistics.target_counts[word])
             ? after
             : 0;
}

GenderSet by_articles(WordId word, const Statistics& statistics) {
  const Vocabulary& vocabulary = statistics.vocabulary();
  std::array<float, std::numeric_limits<GenderSet>::digits> counts{};
  float all = 0;
  for (const auto [key, genders] : vocabulary.articles()) {
    const WordId article = std::has_single_bit(genders) ? vocabulary.find_key(key) : kUnknown;
    if (article == kUnknown) continue;
    const float count = uses_with(article, word, statistics);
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
