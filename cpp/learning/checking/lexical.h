// What the lexicon and the lists of negations say of a single word.
#pragma once

#include "learning/model/statistics.h"

namespace paramatch::learning {

struct LexicalWord {
  WordId stem = kUnknown;
  float links = 0;
  bool is_word = false, is_omissible = false, is_negation = false;
  bool only_negates = false;     // unlike "ne ... que", which has a translation too
  float chance_of_negation = 0;  // in a language with no list of them
};

class Lexical {
 public:
  explicit Lexical(const Statistics& statistics) : statistics_(statistics) {}

  bool has_list(int side) const { return !statistics_.vocabulary().negations(side).empty(); }

  // A pair that `is_counted` in the statistics does not vouch for itself.
  LexicalWord word(int side, const Segment& text, int at, bool is_counted) const {
    const Subword& part = text.parts[at];
    const float chance =
        has_list(side)
            ? 0
            : statistics_.negations.of_word(side, text.tokens[at].word).chance(is_counted);
    const bool is_negation =
        has_list(side) ? negates(side, text, at) : chance >= kLeastChanceIfUnlisted;
    LexicalWord found = word(side, text.tokens[at].word, part.kind == Kind::kWord && !part.unit,
                             is_negation || part.first_part >= 0);
    found.only_negates = is_negation, found.chance_of_negation = chance;
    return found;
  }
  LexicalWord word(int side, WordId id) const {
    return word(side, id, statistics_.vocabulary().is_word(id),
                has_list(side) && negates(side, id));
  }

  bool negates(int side, const Segment& text, int at) const {
    const bool is_negation = text.tokens[at].word == kUnknown
                                 ? statistics_.vocabulary().is_negation(side, text.parts[at].key)
                                 : negates(side, text.tokens[at].word);
    return is_negation && !text.may_be_abbreviation(at);
  }
  bool negates(int side, WordId id) const { return statistics_.negations.has(side, id); }

  // Whether a source word's units are often negated in the target alone, as those of "only" are.
  bool may_cause_negation(WordId source) const {
    return negated_share(source) >= kLeastShareIfCause;
  }
  bool mostly_causes_negation(WordId source) const {
    return negated_share(source) >= kLeastShareIfNeeded;
  }
  // Whether a pair of words mostly has a negation on this side alone. "Unaligned" and "aligné" have
  // one in the target, and "could" and "impossible" in the source.
  bool needs_negation(Side side, WordId source, WordId target) const {
    const Negations& negations = statistics_.negations;
    const WordId from = statistics_.vocabulary().stem(source),
                 to = statistics_.vocabulary().stem(target);
    // One unit is enough to doubt a wording that lacks its negation: "lues" for "unread".
    const float share = side == kTarget ? negations.of_link(kSource, from, to).share(1)
                                        : negations.of_link(kTarget, to, from).share(2);
    return share >= kLeastShareIfNeeded;
  }

  // The negations of a source within reach of one of its words.
  int negations_near(const Segment& source, int at, int reach = kNegationReach) const {
    int count = 0;
    for (auto [k, end] = around(source.tokens, at, reach); k < end; ++k)
      count += negates(kSource, source, k);
    return count;
  }
  // As "unable" does for "kan", where the source has no "inte" to go with that.
  bool stands_for_negation(WordId target, const Segment& source, int at) const {
    return negations_near(source, at) == 0 &&
           needs_negation(kSource, source.tokens[at].word, target);
  }

 private:
  static constexpr float kLeastChanceIfUnlisted = 0.7F;
  static constexpr float kLeastShareIfCause = 0.25F, kLeastShareIfNeeded = 0.6F;

  LexicalWord word(int side, WordId id, bool is_word, bool is_negation) const {
    LexicalWord word{statistics_.vocabulary().stem(id), 0, is_word, false, is_negation};
    if (!is_word || id == kUnknown) return word;
    word.links = statistics_.lexicon.linked[side][word.stem] + 1;
    word.is_omissible = !is_negation && statistics_.is_idle(Side(side), id);
    return word;
  }

  // "Does" so seldom comes without a "not" that those few units tell nothing.
  float negated_share(WordId source) const {
    const auto frequency = static_cast<float>(statistics_.phrases.frequency(source));
    return statistics_.negations.of_word(kSource, source).share(std::max(2.0F, frequency / 16));
  }

  const Statistics& statistics_;
};

}  // namespace paramatch::learning
