// A query, with all that its matches share: its phrases' translations and the language model.
#pragma once

#include <optional>

#include "knowledge.h"
#include "weights.h"

namespace paramatch::learning {

constexpr uint32_t kNoUnit = UINT32_MAX;

// One token of a suggestion.
struct Piece {
  Word word;
  uint32_t identity;
  const Segment* segment;  // that spells it, at `at`; null for a word of the vocabulary
  int at;
  Casing casing;
  std::optional<Gap> gap;  // before it, if its phrase says

  static Piece of(const Segment& segment, int at) {
    return {segment.cells[at].word,    segment.identity(at), &segment, at,
            segment.tokens[at].casing, std::nullopt};
  }
};

struct Translation {
  std::vector<Piece> pieces;
  Scores scores;
  uint32_t unit = kNoUnit;
  float merit = 0;  // its weighted scores, with the language model's out of context
};

// How widely to search. A small memory has less to offer, so it pays to look at more of it.
struct Effort {
  uint32_t word_samples, phrase_samples;
  size_t word_choices, phrase_choices, beam;
  float merit_range, beam_range;
  int reach;    // target words this near a change may be dropped or inflected
  int context;  // unchanged query words that a phrase may take in on either side
};

constexpr size_t kLargeMemory = 60'000;  // units
constexpr Effort kThorough{100, 50, 12, 6, 16, 8, 8, 4, 5}, kQuick{32, 16, 7, 3, 7, 5, 4.5F, 2, 3};

struct Term {
  Segment source, target;
};

// The places where `text` has the tokens of `phrase`, case aside.
std::vector<Range> occurrences(const Segment& text, const Segment& phrase);

class Query {
 public:
  Query(Text text, const Knowledge& knowledge, const Scores& weights);

  // Call these before the rest. The shares of the matches add up to 1.
  void add_match(const Segment& target, int64_t id, float share);
  void add_term(Text source, Text target);

  // The best few, best first.
  const std::vector<Translation>& translations(Range phrase);
  // Whether a longer phrase that starts like this one may have any.
  bool may_continue(Range phrase);

  // The weighted scores of `word` after the two others.
  float fluency(Word first, Word second, Word word);
  void add_fluency(Word first, Word second, Word word, Scores& scores) const;
  float share_in_matches(Word word) const { return in_matches_.get(pair_key(kAbsent, word)); }

  const Knowledge& knowledge;
  const Scores& weights;
  const Effort& effort;
  Segment segment;
  std::vector<Term> terms;

 private:
  struct Phrase {
    PhraseIndex::Found found;
    bool located = false, translated = false;
    std::vector<Translation> translations;
  };
  struct Tally;
  struct Remembered {
    uint64_t trigram = UINT64_MAX;
    float fluency = 0;
  };

  Phrase& entry(Range phrase);
  void add_from_memory(Range phrase, PhraseIndex::Found found, std::vector<Translation>& out);
  void add_from_stem(int at, std::vector<Translation>& out);
  void add_verbatim(int at, std::vector<Translation>& out) const;
  void add_from_glossary(Range phrase, std::vector<Translation>& out) const;
  float kinship(uint32_t unit) const;
  Translation translation_from(const Tally& tally, Range phrase) const;
  void weigh(Translation& translation);

  std::vector<Phrase> phrases_;
  Table<float> in_matches_;
  std::vector<Remembered> remembered_;
  std::vector<PhraseIndex::Place> places_;
  std::array<uint8_t, 2048> rarity_of_own_{};  // by the low bits of the query's words
  float total_rarity_ = 1;
  uint32_t home_ = kNoUnit;  // where the first match stands in the memory
};

}  // namespace paramatch::learning
