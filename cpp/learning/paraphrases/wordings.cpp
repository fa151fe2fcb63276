#include "learning/paraphrases/wordings.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr uint32_t kFewestOccurrences = 2, kWordingSamples = 96;
// A large memory has enough wordings that are frequent, and more than enough examples of them.
constexpr uint32_t kFewestOccurrencesIfLarge = 4, kWordingSamplesIfLarge = 40;
constexpr size_t kLongestSmallWord = 3, kSmallWordInterval = 400;
constexpr int kPassageWords = 3;  // on each side: with as many alike, a passage is repeated
// The lexicon has counted the link in question too, so a second one is needed.
constexpr float kLeastKnownLinks = 1.5F, kLeastKnownChance = 0.05F;
constexpr float kLeastAlignedShare = 0.6F;

// Search knows only whole words, and would take any "que" for that of "ne ... que".
bool is_whole(Sentence source, Range phrase, const Vocabulary& vocabulary) {
  return !is_joint(source, phrase.begin, vocabulary) && !is_joint(source, phrase.end, vocabulary) &&
         std::none_of(
             source.begin() + phrase.begin, source.begin() + phrase.end,
             [&](const CorpusToken& token) { return vocabulary.may_have_first_part(token.word); });
}

}  // namespace

bool is_small_word(const Statistics& statistics, WordId word) {
  const size_t letters = statistics.vocabulary().spelling(word).size();
  const bool is_commonest =
      statistics.phrases.frequency(word) * kSmallWordInterval >= statistics.phrases.size();
  return statistics.is_omissible(kSource, word) ||
         (statistics.is_function_word(kSource, word) &&
          (letters < kLongestSmallWord || (letters == kLongestSmallWord && is_commonest)));
}

bool is_seen_beside(const Statistics& statistics, WordId word, int edge, WordId neighbour) {
  const SuffixArray& phrases = statistics.phrases;
  const auto first = phrases.extend(*statistics.bitext, {}, edge ? word : neighbour);
  return first.size() > 0 &&
         phrases.extend(*statistics.bitext, first, edge ? neighbour : word).size() > 0;
}

Wordings::Wordings(const Statistics& learned)
    : statistics(learned), bitext_(*learned.bitext), vocabulary_(bitext_.vocabulary) {
  for (WordId word = kFirstWord; word < vocabulary_.size(); ++word)
    add_from({}, word, statistics.phrases.extend(bitext_, {}, word));
  for (uint32_t unit = 0; unit < bitext_.size(); ++unit)
    well_aligned_.push_back(is_well_aligned(unit));
}

void Wordings::add_from(Wording wording, WordId word, SuffixArray::Found found) {
  const bool is_hyphen = word >= kFirstWord && vocabulary_.spelling(word) == U"-";
  if (!vocabulary_.is_word(word) && !(wording.size && is_hyphen)) return;
  const uint32_t fewest = statistics.is_large() ? kFewestOccurrencesIfLarge : kFewestOccurrences;
  if (found.size() < fewest) return;
  wording.found = found;
  wording.words[wording.size++] = word;
  if (!is_hyphen) all_.push_back(wording);
  // A word follows often enough if it does at both ends of so many suffixes.
  for (uint32_t at = found.first + fewest - 1; at < found.end && wording.size < kLongestWording;) {
    const auto word_at = [&](uint32_t suffix) {
      return statistics.phrases.word_at(bitext_, suffix, wording.size);
    };
    const WordId next = word_at(at);
    const uint32_t first = at + 1 - fewest;
    if (word_at(first) != next) {
      ++at;
      continue;
    }
    const SuffixArray::Found longer =
        statistics.phrases.extend(bitext_, {first, found.end, found.words}, next);
    add_from(wording, next, longer);
    at = longer.end + fewest - 1;
  }
}

Wording Wordings::of(std::span<const WordId> words) const {
  Wording wording;
  for (const WordId word : words) {
    wording.found = statistics.phrases.extend(bitext_, wording.found, word);
    wording.words[wording.size++] = word;
  }
  return wording;
}

bool Wordings::is_well_aligned(uint32_t unit) const {
  const Sentence target = bitext_.target(unit);
  float words = 0, known = 0;
  for (const CorpusToken& token : bitext_.source(unit)) {
    if (!vocabulary_.is_word(token.word) || is_small_word(statistics, token.word)) continue;
    ++words;
    bool is_known = false;
    for (int j = token.first; j <= token.last; ++j)
      is_known |= statistics.chances(token.word, target[j].word).count >= kLeastKnownLinks;
    known += is_known;
  }
  return known >= kLeastAlignedShare * words;
}

// The edge of a very short segment counts too: it shows no sign of having been translated.
bool Wordings::is_copied(Sentence source, int at, Sentence target) const {
  if (at < 0 || at >= source.size) return source.size < 3;
  const CorpusToken& token = source[at];
  return vocabulary_.is_word(token.word) && token.linked() &&
         target[token.first].word == token.word;
}

// Each word but the small ones is linked to a word that it is known to translate to. This keeps
// out chance links, parts of longer phrases and text that was left untranslated.
bool Wordings::is_sound(Sentence source, Range phrase, Sentence target, Range translation) const {
  // All values that a source lacks have one id, so they would look like one translation.
  for (int j = translation.begin; j < translation.end; ++j) {
    if (is_value(target[j].word)) return false;
  }
  bool translated = false;
  for (int i = phrase.begin; i < phrase.end; ++i) {
    const CorpusToken& token = source[i];
    // A word that is copied is a name or a label, and has no other wording.
    if (token.linked() && target[token.first].word == token.word && token.casing && i > 0)
      return false;
    const bool is_small = !vocabulary_.is_word(token.word) || is_small_word(statistics, token.word);
    const TextView spelling = vocabulary_.spelling(token.word);
    if (!is_small && spelling.size() == 1 && character(spelling[0]).script == Script::kLetter)
      return false;
    bool known = is_small;
    for (int j = token.first; j <= token.last; ++j) {
      const LexicalChances chances = statistics.chances(token.word, target[j].word);
      known |= chances.count >= kLeastKnownLinks && chances.forward >= kLeastKnownChance &&
               !statistics.is_omissible(kTarget, target[j].word);
      translated |= target[j].word != token.word;
    }
    if (!known) return false;
  }
  // A cognate is spelled alike on both sides, but the words around it are not.
  translated |= phrase.size() == 1 && !is_copied(source, phrase.begin - 1, target) &&
                !is_copied(source, phrase.end, target);
  return translated && !vocabulary_.modifier(target[translation.end - 1].word);
}

std::vector<Occurrence> Wordings::occurrences(const Wording& wording) const {
  std::vector<SuffixArray::Place> places;
  statistics.phrases.sample(bitext_, wording.found,
                            statistics.is_large() ? kWordingSamplesIfLarge : kWordingSamples,
                            places);
  std::vector<Occurrence> found;
  std::vector<Hash> passages;
  for (const SuffixArray::Place& place : places) {
    if (!well_aligned_[place.unit]) continue;
    const Sentence source = bitext_.source(place.unit), target = bitext_.target(place.unit);
    const Range phrase{place.begin, place.begin + wording.size};
    if (!is_whole(source, phrase, vocabulary_)) continue;
    Hash passage = 0;
    for (int i = std::max(0, phrase.begin - kPassageWords);
         i < std::min(source.size, phrase.end + kPassageWords); ++i)
      passage = combine(passage, source[i].word);
    if (std::ranges::find(passages, passage) != passages.end()) continue;
    passages.push_back(passage);
    const auto word_at = [&](int i) {
      const bool is_word = i >= 0 && i < source.size && vocabulary_.is_word(source[i].word);
      return is_word ? static_cast<WordId>(source[i].word) : static_cast<WordId>(kBoundary);
    };
    Hash translation = 0;
    const std::optional<Range> range = translation_of(source, target, phrase);
    if (range && range->size() && is_sound(source, phrase, target, *range)) {
      for (int j = range->begin; j < range->end; ++j)
        translation = combine(translation, target[j].word);
    }
    found.push_back(
        {place.unit, place.begin, {word_at(phrase.begin - 1), word_at(phrase.end)}, translation});
  }
  return found;
}

Text Wordings::spelling(const Wording& wording) const {
  std::vector<SuffixArray::Place> places;
  statistics.phrases.sample(bitext_, wording.found, 1, places);
  Text text;
  for (int k = 0; k < wording.size; ++k) {
    const CorpusToken& token = bitext_.source(places[0].unit)[places[0].begin + k];
    if (k && static_cast<Gap>(token.gap) != Gap::kNone) text += U' ';
    text +=
        vocabulary_.tokenizers[kSource]->recased(vocabulary_.spelling(token.word), Casing::kLower);
  }
  return text;
}

}  // namespace paramatch::learning
