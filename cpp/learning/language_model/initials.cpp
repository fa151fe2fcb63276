#include "learning/language_model/initials.h"

#include "learning/language_model/target_sample.h"

namespace paramatch::learning {
namespace {

constexpr size_t kLongestElidingWord = 4;

}  // namespace

InitialLetters::InitialLetters(const Vocabulary& vocabulary, const NgramCounts& counts) {
  // A pair of words counts once, as it is new pairs that are asked about.
  for (const NgramCount& pair : counts.bigrams) {
    const WordId previous = narrow(pair.context()), word = pair.last();
    if (!vocabulary.is_word(previous) || !vocabulary.is_word(word)) continue;
    if (vocabulary.spelling(previous).size() > kLongestElidingWord) continue;
    const Character initial = character(vocabulary.spelling(word)[0]);
    if (initial.script != Script::kLetter) continue;
    ++after_word_[pair_key(previous, initial.folded)];
    ++words_[previous];
    ++letters_[initial.folded];
    ++total_;
  }
}

float InitialLetters::log_ratio(WordId previous, char32_t initial) const {
  const char32_t letter = character(initial).folded;
  const float expected = words_.get(previous) * letters_.get(letter) / total_;
  return log_shortfall(after_word_.get(pair_key(previous, letter)), expected);
}

}  // namespace paramatch::learning
