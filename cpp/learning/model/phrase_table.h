// How a request's memories translate the phrases of one text, from samples of their occurrences.
#pragma once

#include "learning/model/examples.h"
#include "learning/model/output_word.h"

namespace paramatch::learning {

struct PhrasePair {
  std::vector<OutputWord> words;  // none if the phrase goes untranslated
  int gap_at = 0;                 // if not 0, other words stand before this one: ne ... pas
  UnitRef unit;                   // the example that gave its capitals and spacing
  float count = 0;                // of the examples that have it
  float chance = 0, chance_by_relevance = 0;
  float lexical_forward = 0, lexical_backward = 0;  // sums of logarithms
  float relevance = 0;                              // of its most relevant example
  float unlinked_edge = 0;                          // the mean of the words added at its edges
  bool is_newest = false;                           // the newest example has it
  bool is_recent = false;                           // a unit that is not learned yet has it
  bool in_job = false;
  // A word without a link that all its examples have beside it, and so may be a part of it.
  WordId companion = kBoundary;
  // For each word of the phrase, the greatest lexical chance, either way, of one of its links.
  std::array<float, kMaxPhrase> link_chances{};
};

class PhraseTable {
 public:
  // `text` has the word ids of the base memory. Both must outlive this, and this what it returns.
  PhraseTable(const MemorySet& memories, const Segment& text);

  void prefer_units_near(UnitRef unit);

  // Phrases have up to kMaxPhrase tokens. This is at least the occurrences that there are.
  uint32_t count(Range phrase);
  // Up to `limit` from each memory. They last until the next call.
  const std::vector<Example>& examples(Range phrase, uint32_t limit);
  // The likeliest few, and `most` at most, from up to `limit` examples of each memory.
  std::vector<PhrasePair> translations(Range phrase, uint32_t limit, size_t most = SIZE_MAX);
  // Those of one word of a phrase, where it stands in that phrase.
  std::vector<PhrasePair> translations_within(Range phrase, int at, uint32_t limit);
  // Those of another form of a word: boxes is translated like box.
  std::vector<PhrasePair> translations_of_relative(int at, uint32_t limit);

  // The word of an example's target, with its capitals as they are there.
  OutputWord word_of(const Example& example, int j) const;

 private:
  struct Tally;
  struct Use;

  uint32_t identity_of(const Example& example, int j) const;
  std::optional<Hash> wording_of(const Example& example, Range translation, Range gap) const;
  WordId companion_in(const Example& example, Range translation) const;
  float capital_chance(const Tally& tally, std::span<const Use> uses, int k,
                       const OutputWord& output, Range phrase) const;
  std::vector<PhrasePair> extract(Range phrase, size_t most = SIZE_MAX) const;
  OutputWord adapted(const Example& example, int j, Range phrase) const;
  void link_negation(PhrasePair& pair, Range phrase) const;
  PhrasePair pair_from(const Tally& tally, std::span<const Use> uses, Range phrase) const;

  const MemorySet& memories_;
  const Segment& text_;
  std::vector<ExampleFinder> finders_;
  std::vector<Example> examples_;
};

}  // namespace paramatch::learning
