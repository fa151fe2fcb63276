// An example's target words, as the text that is translated should have them.
#include "learning/model/phrase_table.h"

namespace paramatch::learning {
namespace {

constexpr float kMostChanceIfSmall = 0.3F;  // of a capital, for a source that has one

}  // namespace

uint32_t PhraseTable::identity_of(const Example& example, int j) const {
  if (example.recent) return example.recent->target.identity(j);
  const Vocabulary &own = example.statistics->vocabulary(),
                   &base = memories_.statistics().vocabulary();
  const WordId word = example.target[j].word;
  if (&own == &base) return own.identity(word);
  const WordId known = base.find_key(own.key(word));
  return known == kUnknown ? identity_of_key(own.key(word), own.modifier(word))
                           : base.identity(known);
}

OutputWord PhraseTable::word_of(const Example& example, int j) const {
  const Vocabulary& own = example.statistics->vocabulary();
  const CorpusToken& token = example.target[j];
  OutputWord output = example.recent && token.word < kFirstWord
                          ? OutputWord::of(example.recent->target, j)
                          : OutputWord::of(own, token.word);
  if (!example.recent && token.word >= kFirstWord && example.memory != memories_.base) {
    output.word = memories_.statistics().vocabulary().find_key(own.key(token.word));
    output.identity = identity_of(example, j);
  }
  // A menu's mnemonic belongs to its own unit, and stays only in a word that nothing else spells.
  if (output.segment && output.segment->parts[j].accelerator == output.segment->parts[j].start) {
    output.spelling.remove_prefix(1);
  }
  output.segment = nullptr;
  output.casing = static_cast<Casing>(token.casing);
  output.gap = static_cast<Gap>(token.gap);
  return output;
}

// The example's word, with the capitals and the values that the text calls for.
OutputWord PhraseTable::adapted(const Example& example, int j, Range phrase) const {
  const CorpusToken& token = example.target[j];
  const int shift = phrase.begin - example.phrase.begin;
  if (is_value(token.word)) {
    const int at = example.source_of_value(j) + shift;
    OutputWord value = OutputWord::of(text_, at);
    value.word = token.word;
    value.source = {at, at + 1};
    return value;
  }
  const Vocabulary& vocabulary = example.statistics->vocabulary();
  const int origin = token.linked() ? token.first : example.phrase.begin, at = origin + shift;
  const Subword& part = text_.parts[at];
  OutputWord output = word_of(example, j);
  const bool initial = j == 0 || vocabulary.ends_sentence(example.target[j - 1].word);
  const bool named = at > 0 && part.casing != Casing::kLower;
  const bool head = j > 0 && (example.recent ? example.recent->target.parts[j - 1].modifier
                                             : vocabulary.modifier(example.target[j - 1].word));
  const bool opens = initial || vocabulary.punctuation(example.target[j - 1].word);
  const bool incidental = opens && output.casing == Casing::kTitle &&
                          (!named || (at > 1 && example.statistics->is_very_common(token.word)));
  const bool cased_otherwise = example.source[origin].casing != text_.tokens[at].casing;
  const bool of_heading = output.casing == Casing::kUpper && part.casing != Casing::kUpper &&
                          example.statistics->is_very_common(token.word);
  if (head || incidental || of_heading || (cased_otherwise && output.casing != Casing::kMixed)) {
    output.casing = part.casing == Casing::kLower ? example.statistics->casings[token.word]
                                                  : vocabulary.usual_casing(token.word);
  }
  // What is merely copied is spelled and spaced as in the text. "Article" to "article" is not.
  const bool recased =
      !initial && part.casing <= Casing::kTitle && token.casing != example.source[origin].casing;
  const bool is_same = output.identity == text_.identity(at) && !head;
  // Nor is "Directive", though this example may have it in a heading.
  const bool loses_capital =
      part.casing == Casing::kTitle && token.word >= kFirstWord &&
      example.statistics->capital_chances.of(token.word, kCapital) < kMostChanceIfSmall;
  const bool copied = is_same && (cased_otherwise || !recased) && !loses_capital;
  const bool was_in_capitals = cased_otherwise && example.source[origin].casing == token.casing &&
                               output.casing == Casing::kUpper;  // "xxi" is not "XXI"
  // The vocabulary has one spelling of "MyPaint", and takes the "_" of "sh_info" for a mnemonic.
  const bool has_own_spelling = part.casing == Casing::kMixed || part.accelerator >= 0;
  if ((is_same && has_own_spelling) ||
      (copied && (named || part.casing > Casing::kTitle || output.is_mark || was_in_capitals))) {
    output = OutputWord::of(text_, at);
  } else if (part.has_inner_underscore(text_.text) && token.word >= kFirstWord) {
    output.spelling = vocabulary.identifier(token.word);  // "type_stat" for "stat_type"
  }
  if (token.linked()) output.source = {at, token.last + 1 + shift};
  return output;
}

}  // namespace paramatch::learning
