#include "learning/corpus/kana_words.h"

#include "learning/support/range.h"

namespace paramatch::learning {

KanaWords::KanaWords(const std::vector<Text>& words) {
  for (const TextView word : words) {
    uses_[key_of(word)] |= kWhole;
    for (size_t cut = 1; cut < word.size(); ++cut) {
      uses_[key_of(word.substr(0, cut))] |= kBeginning;
      uses_[key_of(word.substr(cut))] |= kEnd;
    }
  }
}

Hash KanaWords::key_of(TextView letters) {
  Hash key = 0;
  for (const char32_t code : letters) key = combine(key, code);
  return key;
}

// The longest, from the end: a run of hiragana may start within a verb, but ends with a word.
std::vector<Part> KanaWords::joined(std::vector<Part> parts, TextView text,
                                    const Tokenizer& language) const {
  if (!uses_.size()) return parts;
  std::vector<Part> words;
  for (int last = length(parts) - 1; last >= 0;) {
    const int end = parts[last].end;
    int first = last;
    for (int at = last; at >= 0; --at) {
      const uint8_t use = uses_.get(key_of(text.substr(parts[at].start, end - parts[at].start)));
      if (use & kWhole) first = at;
      if (!(use & kEnd)) break;
    }
    words.push_back(first == last ? parts[last]
                                  : language.word_part(text, parts[first].start, end));
    words.back().gap = parts[first].gap;
    last = first - 1;
  }
  std::ranges::reverse(words);
  return words;
}

}  // namespace paramatch::learning
