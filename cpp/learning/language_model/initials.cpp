#include "learning/language_model/initials.h"

#include "learning/language_model/target_sample.h"

namespace paramatch::learning {
namespace {

constexpr size_t kLongestShortWord = 4;
constexpr TextView kElidedLetters = U"aeio";

// Short words, and the longer ones that have an elided form or are one.
std::vector<bool> words_that_may_elide(const Vocabulary& vocabulary) {
  std::vector<bool> found(vocabulary.size());
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    if (!vocabulary.is_word(word)) continue;
    const TextView spelling = vocabulary.spelling(word);
    if (spelling.size() <= kLongestShortWord) found[word] = true;
    if (!is_apostrophe(spelling.back())) continue;
    found[word] = true;
    for (const Hash key : elision_twins(spelling, *vocabulary.tokenizers[kTarget]))
      found[vocabulary.find_key(key)] = true;
  }
  found[kUnknown] = false;
  return found;
}

}  // namespace

std::vector<Hash> elision_twins(TextView word, const Tokenizer& language) {
  const Text root(word.substr(0, word.size() - 1));
  std::vector<Hash> keys;
  if (root.empty()) return keys;
  if (among(word.back(), kElidedLetters)) keys.push_back(language.key_of(root + U'\''));
  if (!is_apostrophe(word.back())) return keys;
  for (const char32_t letter : kElidedLetters) keys.push_back(language.key_of(root + letter));
  return keys;
}

InitialLetters::InitialLetters(const Vocabulary& vocabulary, const NgramCounts& counts) {
  const std::vector<bool> may_elide = words_that_may_elide(vocabulary);
  // A pair of words counts once, as it is new pairs that are asked about.
  for (const NgramCount& pair : counts.bigrams) {
    const WordId previous = narrow(pair.context()), word = pair.last();
    if (!may_elide[previous] || !vocabulary.is_word(word)) continue;
    const Character initial = character(vocabulary.spelling(word)[0]);
    if (initial.script != Script::kLetter) continue;
    ++after_word_[pair_key(previous, initial.folded)];
    ++words_[previous];
    ++letters_[initial.folded];
    ++total_;
    if (!is_apostrophe(vocabulary.spelling(previous).back())) continue;
    ++after_word_[pair_key(kAnyElided, initial.folded)];
    ++words_[kAnyElided];
  }
}

float InitialLetters::log_ratio(WordId previous, char32_t initial) const {
  const char32_t letter = character(initial).folded;
  const float expected = words_.get(previous) * letters_.get(letter) / total_;
  return log_shortfall(after_word_.get(pair_key(previous, letter)), expected);
}

}  // namespace paramatch::learning
