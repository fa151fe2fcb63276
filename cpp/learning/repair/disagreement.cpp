#include "learning/repair/disagreement.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr int kShortestAgreeingWord = 5, kLongestAgreeingEnding = 2, kFarthestAgreeingWord = 12;
constexpr int kFarthestArticle = 2;
constexpr uint32_t kFewestToKnowGender = 20;

bool has_other_endings(WordId word, const Statistics& statistics) {
  const TextView spelling = statistics.vocabulary().spelling(word);
  return length(spelling) >= kShortestAgreeingWord &&
         std::ranges::any_of(statistics.inflections[word], [&](WordId form) {
           const TextView other = statistics.vocabulary().spelling(form);
           return length(spelling) + length(other) - 2 * shared_beginning(spelling, other) <=
                  kLongestAgreeingEnding;
         });
}

// "verte" in "la fenêtre verte": it follows an article and a noun that it is known to go with.
bool has_noun_of_its_own(int j, WordId article, const Segment& target,
                         const Statistics& statistics) {
  const WordId opener = target.tokens[j - 2].word;
  return statistics.is_form(opener, article) &&
         statistics.ngrams.has(target.tokens[j - 1].word, target.tokens[j].word);
}

// The beam search sees three words at a time, and a participle may stand far from its noun. Where a
// hunk changes an article, this is the first later word that is no noun and has other endings. Too
// many of these need no change for one to be made.
std::optional<int> distant_adjective(const Hunk& hunk, const std::vector<Change>& changes,
                                     const Segment& target, const Statistics& statistics) {
  const auto [begin, end] = hunk.target;
  if (begin == end || hunk.words.empty()) return std::nullopt;
  const WordId article = target.tokens[begin].word;
  if (statistics.may_be_term(kTarget, article) ||
      !std::ranges::count(statistics.inflections[article], hunk.words[0].word))
    return std::nullopt;
  for (int j = end; j < std::min(target.size(), end + kFarthestAgreeingWord); ++j) {
    const WordId word = target.tokens[j].word;
    if (statistics.vocabulary().ends_sentence(word)) break;
    if (j >= end + 2 && has_noun_of_its_own(j, article, target, statistics)) continue;
    if (has_other_endings(word, statistics) && !statistics.follows_some_form_of(article, word) &&
        std::ranges::none_of(changes, [&](const Change& change) { return change.replaces(j); }))
      return j;
  }
  return std::nullopt;
}

// "Das neue Abfrage": the memory has the new noun only after other forms of the article. An
// adjective shows it too, as in "premier phrase", if the two nouns are of different kinds.
std::optional<int> attribute_of_old_noun(const Hunk& hunk, const std::vector<Change>& changes,
                                         const Segment& target, const Statistics& statistics) {
  const auto [begin, end] = hunk.target;
  const auto noun = std::ranges::find_if_not(hunk.words, &OutputWord::is_modifier);
  if (begin == end || noun == hunk.words.end() || !statistics.vocabulary().is_word(noun->word) ||
      statistics.is_function_word(kTarget, noun->word))
    return std::nullopt;
  int old = begin;
  while (old + 1 < end && target.parts[old].modifier) ++old;
  const bool is_other_kind =
      statistics.inflections[noun->word][0] != kBoundary &&
      statistics.classes[noun->word] != statistics.classes[target.tokens[old].word];
  for (int j = begin - 1; j >= std::max(0, begin - kFarthestArticle); --j) {
    const WordId word = target.tokens[j].word;
    if (target.parts[j].kind != Kind::kWord ||
        std::ranges::any_of(changes, [&](const Change& change) { return change.replaces(j); }))
      break;
    const bool is_article = statistics.is_article(word) || statistics.is_omissible(kTarget, word);
    if (!is_article && (j < begin - 1 || !has_other_endings(word, statistics) || !is_other_kind))
      continue;
    if (statistics.ngrams.has(word, target.tokens[old].word) &&
        !statistics.ngrams.has(word, noun->word) &&
        statistics.follows_some_form_of(word, noun->word) &&
        statistics.target_counts[noun->word] >= kFewestToKnowGender)
      return j;
    if (is_article) break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<int> word_that_may_disagree(const Hunk& hunk, const std::vector<Change>& changes,
                                          const Segment& target, const Statistics& statistics) {
  const std::optional<int> before = attribute_of_old_noun(hunk, changes, target, statistics);
  return before ? before : distant_adjective(hunk, changes, target, statistics);
}

}  // namespace paramatch::learning
