// One token of a translation that is being put together, from whichever memory or text.
#pragma once

#include <optional>

#include "learning/model/statistics.h"

namespace paramatch::learning {

struct OutputWord {
  WordId word = kUnknown;  // in the base memory's vocabulary
  uint32_t identity = 0;
  TextView spelling{};
  bool is_mark = false;
  Casing casing = Casing::kLower;
  std::optional<Gap> gap{};          // before it, if its phrase says
  const Segment* segment = nullptr;  // if it is written exactly as this text has it, at `at`
  int at = 0;
  // In a phrase pair, the positions in the translated text that it is linked to.
  Range source{};
  float capital_chance = 0;    // in mid-sentence, or 0 if `casing` is settled
  bool is_term = false;        // of the user's glossary
  bool is_inflection = false;  // another form of a word that the stored target had

  static OutputWord of(const Segment& segment, int at) {
    const Subword& part = segment.parts[at];
    return {segment.tokens[at].word,
            segment.identity(at),
            segment.spelling(at),
            part.kind == Kind::kPunctuation,
            part.casing,
            std::nullopt,
            &segment,
            at};
  }
  static OutputWord of(const Vocabulary& vocabulary, WordId word) {
    return {word, vocabulary.identity(word), vocabulary.spelling(word),
            vocabulary.punctuation(word), vocabulary.usual_casing(word)};
  }

  bool is_modifier() const { return identity & kJoins; }
  bool is_elided() const { return !is_mark && is_apostrophe(spelling.back()); }
  bool is_clitic() const { return !is_mark && !is_value(word) && is_apostrophe(spelling[0]); }
  // Whether it is the word that a target has at `j`, perhaps with another ending.
  bool is_form_of(const Segment& target, int j, const Statistics& statistics) const {
    return same_lemma(spelling, target.spelling(j)) ||
           std::ranges::count(statistics.inflections[target.tokens[j].word], word);
  }
};

}  // namespace paramatch::learning
