#include "learning/model/genders.h"

#include <bit>

namespace paramatch::learning {
namespace {

constexpr float kFewestArticles = 2, kLeastShareOfGender = 0.85F;

}  // namespace

Genders::Genders(const Statistics& statistics) : statistics_(statistics) {
  const Vocabulary& vocabulary = statistics.vocabulary();
  for (const auto [key, genders] : vocabulary.articles()) {
    if (const WordId word = vocabulary.find_key(key); word != kUnknown)
      articles_.emplace_back(word, genders);
  }
}

GenderSet Genders::served_by(WordId word) const {
  for (const auto& [article, genders] : articles_) {
    if (article == word) return genders;
  }
  return 0;
}

GenderSet Genders::of(WordId word) const {
  const Vocabulary& vocabulary = statistics_.vocabulary();
  if (!vocabulary.is_word(word) || vocabulary.modifier(word)) return 0;
  if (const GenderSet own = by_articles(word)) return own;
  WordId shorter = kUnknown;
  for (size_t longest = 0; const WordId form : statistics_.inflections[word]) {
    if (form == kBoundary) break;
    const TextView spelling = vocabulary.spelling(form);
    if (spelling.size() > longest && vocabulary.spelling(word).starts_with(spelling))
      shorter = form, longest = spelling.size();
  }
  return shorter == kUnknown ? 0 : by_articles(shorter);
}

GenderSet Genders::by_articles(WordId word) const {
  std::array<float, std::numeric_limits<GenderSet>::digits> counts{};
  float all = 0;
  for (const auto& [article, genders] : articles_) {
    if (!std::has_single_bit(genders)) continue;
    const float count = statistics_.agreement.count(article, word);
    counts[std::countr_zero(genders)] += count, all += count;
  }
  const auto most = std::ranges::max_element(counts);
  return *most >= std::max(kFewestArticles, kLeastShareOfGender * all)
             ? GenderSet{1} << (most - counts.begin())
             : 0;
}

}  // namespace paramatch::learning
