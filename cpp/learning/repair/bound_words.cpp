#include "learning/repair/bound_words.h"

#include "learning/repair/other_forms.h"

namespace paramatch::learning {
namespace {

// Of InitialLetters::log_ratio.
constexpr float kRatioOfMisfit = -1.2F, kRatioOfFit = -0.5F;
constexpr float kLogOddsOverTypo = 3;  // a large memory has "de un" too
constexpr float kLogChanceIfBound = -0.7F;

}  // namespace

WordId BoundWords::in_targets(Hash key) const {
  const WordId word = vocabulary_.find_key(key);
  return word != kUnknown && statistics_.target_counts[word] > 0 ? word : WordId{kBoundary};
}

// A rare elided word shows too little by itself.
float BoundWords::initial_fit(const OutputWord& word, const OutputWord& next) const {
  const float own = statistics_.initials.log_ratio(word.word, next.spelling[0]);
  if (!word.is_elided()) return own;
  return std::min(own, statistics_.initials.log_ratio_after_elision(next.spelling[0]));
}

bool BoundWords::lacks_a_head(const OutputWord& word, const OutputWord& next) const {
  if (!word.is_modifier() || statistics_.ngrams.has(word.word, next.word)) return false;
  if (next.is_mark || is_value(next.word) || next.casing > Casing::kTitle) return true;
  if (next.word == kUnknown || next.is_modifier()) return false;
  if (statistics_.is_small_word(next.word)) return true;
  return !vocabulary_.seen_as_head(next.word) &&
         (length(next.spelling) < kShortestContentWord ||
          (vocabulary_.compounds[kTarget].nouns_have_capitals() &&
           statistics_.casings[next.word] == Casing::kLower));
}

// "Doesn" is no word without its "'t".
bool BoundWords::lacks_its_clitic(const OutputWord& word, const OutputWord& next) const {
  if (next.is_clitic() || !vocabulary_.is_word(word.word)) return false;
  return std::ranges::any_of(vocabulary_.negations(kTarget), [&](Hash key) {
    const WordId negation = in_targets(key);
    return negation != kBoundary && OutputWord::of(vocabulary_, negation).is_clitic() &&
           statistics_.ngrams.score(kUnknown, word.word, negation).log_chance > kLogChanceIfBound;
  });
}

bool BoundWords::misfit(const OutputWord& word, const OutputWord& next) const {
  if (lacks_a_head(word, next) || lacks_its_clitic(word, next)) return true;
  if (statistics_.ngrams.has(word.word, next.word)) return false;
  if (next.is_clitic()) {
    return query_.lexical.negates(kTarget, next.word) || word.is_mark ||
           statistics_.is_small_word(word.word);
  }
  return word.is_elided() && !next.is_mark && !is_value(next.word) &&
         initial_fit(word, next) <= kRatioOfMisfit;
}

// "N'" stands for "ne", which shuns a vowel, and never for "ni" or "non".
bool BoundWords::is_other_negation(const OutputWord& word, const OutputWord& form) const {
  const WordId whole = word.is_elided() ? form.word : word.word;
  return query_.lexical.negates(kTarget, word.word) &&
         statistics_.initials.log_ratio(whole, U'a') > kRatioOfMisfit;
}

std::optional<WordId> BoundWords::elision(const OutputWord& word, const OutputWord& next) const {
  if (next.is_mark || is_value(next.word) || next.casing > Casing::kTitle ||
      initial_fit(word, next) > kRatioOfMisfit)
    return std::nullopt;
  const NgramModel& ngrams = statistics_.ngrams;
  const auto fits = [&](const OutputWord& form) {
    return form.is_elided() != word.is_elided() && !is_other_negation(word, form) &&
           initial_fit(form, next) > kRatioOfFit &&
           (!ngrams.has(word.word, next.word) ||
            ngrams.log_chance_of_pair(form.word, next.word) >
                ngrams.log_chance_of_pair(word.word, next.word) + kLogOddsOverTypo);
  };
  if (const auto form =
          likeliest_before(next.word, statistics_.inflections[word.word], query_, fits))
    return form;
  std::vector<WordId> twins;
  for (const Hash key : elision_twins(word.spelling, *vocabulary_.tokenizers[kTarget]))
    twins.push_back(in_targets(key));
  if (const auto form = likeliest_before(next.word, twins, query_, fits)) return form;
  if (word.is_elided() || ngrams.has(word.word, next.word) ||
      !statistics_.is_very_common(word.word))
    return std::nullopt;
  // "An" for "a", and "cet" for "ce".
  return likeliest_before(
      next.word, statistics_.inflections[word.word], query_, [&](const OutputWord& form) {
        return std::abs(length(form.spelling) - length(word.spelling)) == 1 &&
               initial_fit(form, next) > kRatioOfFit && ngrams.has(form.word, next.word);
      });
}

std::optional<WordId> BoundWords::fitting_form(const OutputWord& word,
                                               const OutputWord& next) const {
  if (!lacks_a_head(word, next) && !lacks_its_clitic(word, next)) return elision(word, next);
  const Tokenizer& language = *vocabulary_.tokenizers[kTarget];
  const TextView without_n = word.spelling.substr(0, word.spelling.size() - 1);
  for (const Hash key : word.is_modifier() ? free_keys(word.spelling, language)
                                           : std::vector{language.key_of(without_n)}) {
    const WordId form = in_targets(key);
    if (form != kBoundary && query_.memories.has_target_word(form)) return form;
  }
  return std::nullopt;
}

std::optional<WordId> BoundWords::whole_negation(const OutputWord& word,
                                                 const OutputWord& next) const {
  if (!next.is_clitic() || !query_.lexical.negates(kTarget, next.word) || !misfit(word, next))
    return std::nullopt;
  std::vector<WordId> negations;
  for (const Hash key : vocabulary_.negations(kTarget)) negations.push_back(in_targets(key));
  std::erase(negations, next.word);
  return likeliest_before(kUnknown, negations, query_, [](const OutputWord&) { return true; });
}

}  // namespace paramatch::learning
