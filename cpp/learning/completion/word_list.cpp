#include "learning/completion/word_list.h"

namespace paramatch::learning::completion {
namespace {

constexpr int kShortestCognate = 4;  // letters in common
constexpr float kLeastLexiconChance = 5e-4F;

}  // namespace

Link& TargetWord::link_to(int at) {
  const auto found = std::ranges::find(links, at, &Link::at);
  return found == links.end() ? links.emplace_back(Link{at}) : *found;
}

WordList::WordList(const MemorySet& memories, const Segment& source)
    : statistics_(memories.statistics()), source_(source), words_(2) {
  words_[kEnd].id = kBoundary;
  words_[kAnyValue].is_value = true;
  words_[kEnd].has_lexicon_links = words_[kAnyValue].has_lexicon_links = true;
}

int WordList::append(uint64_t key, TargetWord word) {
  const int number = numbers_[key] = size();
  by_initial_[character(word.spelling[0]).folded].push_back(number);
  if (word.id >= kFirstWord) {
    if (int& first = by_stem_[statistics_.vocabulary().stem(word.id)]; !first) first = number;
  }
  words_.push_back(std::move(word));
  return number;
}

int WordList::add(const OutputWord& word) {
  if (const int known = numbers_.get(word.identity)) return known;
  TargetWord added{kUnknown, Text(word.spelling), word.casing, word.is_mark, word.is_modifier()};
  // The vocabulary also has the words of sources, and in training those of held-out units.
  if (word.word >= kFirstWord && statistics_.target_counts[word.word]) {
    added.id = word.word;
    added.is_function_word = statistics_.is_function_word(kTarget, word.word);
    if (word.casing != Casing::kMixed)
      added.casing = statistics_.vocabulary().usual_casing(word.word);
    if (added.casing == Casing::kMixed && word.casing != Casing::kMixed)
      added.spelling = statistics_.vocabulary().spelling(word.word);
  }
  return append(word.identity, std::move(added));
}

int WordList::add(const Segment& text, int at) {
  const Subword& part = text.parts[at];
  if (!part.is_value()) {
    OutputWord word = OutputWord::of(text, at);
    if (part.accelerator < 0) return add(word);
    const Text letters = Text(word.spelling).erase(part.accelerator - part.start, 1);
    word.spelling = letters;
    return add(word);
  }
  for (int i = 0; i < source_.size(); ++i) {
    if (source_.parts[i].is_value() && same_value(source_.parts[i], part)) add_value(text, at, i);
  }
  return add_value(text, at, -1);
}

int WordList::add_value(const Segment& text, int written, int at) {
  const Subword& part = text.parts[written];
  int number = numbers_.get(part.key);
  if (!number) {
    number = append(part.key, {kUnpairedValue, Text(text.spelling(written)), Casing::kMixed});
    words_[number].is_value = words_[number].has_lexicon_links = true;
  }
  if (at < 0) return number;
  TargetWord& value = words_[number];
  value.id = text.tokens[written].word;
  if (value.id == kDecimal && part.key != source_.parts[at].key) value.id = kLocalised;
  if (part.key == source_.parts[at].key) value.copy_of = at;
  value.link_to(at) = {at, 1, 1, 0, 0, 1, 1, 1};
  return number;
}

const std::vector<Link>& WordList::all_links(int number) {
  TargetWord& word = words_[number];
  if (std::exchange(word.has_lexicon_links, true)) return word.links;
  for (int at = 0; at < source_.size(); ++at) {
    const WordId from = source_.tokens[at].word;
    if (source_.parts[at].is_value()) continue;
    if (word.id != kUnknown && from != kUnknown && statistics_.phrases.frequency(from)) {
      const LexicalChances chances = statistics_.chances(from, word.id);
      if (chances.count > 0 && std::max(chances.forward, chances.backward) > kLeastLexiconChance) {
        Link& link = word.link_to(at);
        link.forward = std::min(chances.forward, 1.0F);
        link.backward = std::min(chances.backward, 1.0F);
      }
    }
    const TextView spelling = source_.spelling(at);
    const int shared = shared_beginning(spelling, word.spelling);
    const int longer = std::max(length(spelling), length(word.spelling));
    if (shared == longer || shared >= kShortestCognate)
      word.link_to(at).resembles = static_cast<float>(shared) / static_cast<float>(longer);
  }
  return word.links;
}

}  // namespace paramatch::learning::completion
