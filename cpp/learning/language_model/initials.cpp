#include "learning/language_model/initials.h"

#include "learning/language_model/target_sample.h"

namespace paramatch::learning {
namespace {

constexpr size_t kLongestElidingWord = 4;

}  // namespace

InitialLetters::InitialLetters(const Bitext& bitext, const UnitNumbers& units) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  Table<char> seen;  // a pair of words counts once, as it is new pairs that are asked about
  for (const uint32_t unit : units) {
    const Sentence target = bitext.target(unit);
    for (int at = 1; at < target.size; ++at) {
      const WordId previous = target[at - 1].word, word = target[at].word;
      if (!vocabulary.is_word(previous) || !vocabulary.is_word(word)) continue;
      if (vocabulary.spelling(previous).size() > kLongestElidingWord) continue;
      const Character initial = character(vocabulary.spelling(word)[0]);
      if (initial.script != Script::kLetter) continue;
      if (std::exchange(seen[pair_key(previous, word)], true)) continue;
      ++after_word_[pair_key(previous, initial.folded)];
      ++words_[previous];
      ++letters_[initial.folded];
      ++total_;
    }
  }
}

float InitialLetters::log_ratio(WordId previous, char32_t initial) const {
  const char32_t letter = character(initial).folded;
  const float expected = words_.get(previous) * letters_.get(letter) / total_;
  return log_shortfall(after_word_.get(pair_key(previous, letter)), expected);
}

}  // namespace paramatch::learning
