// What the lexicon and the lists of negations say of a single word.
#pragma once

#include "learning/model/statistics.h"

namespace paramatch::learning {

struct LexicalWord {
  WordId stem = kUnknown;
  float links = 0;
  bool is_word = false, is_omissible = false, is_negation = false;
  WordId in_target = kUnknown;  // its id, if it is a target's
};

class Lexical {
 public:
  explicit Lexical(const Statistics& statistics) : statistics_(statistics) {
    for (int side = 0; side < 2; ++side) {
      for (const Hash key : statistics.vocabulary().negations(side)) {
        const WordId word = statistics.vocabulary().find_key(key);
        if (word != kUnknown) known_negations_[side].push_back(word);
      }
    }
  }

  // One side's list of negations is enough: the lexicon gives the other's.
  bool has_list(int side) const { return !statistics_.vocabulary().negations(side).empty(); }

  LexicalWord word(int side, const Segment& text, int at) const {
    const Subword& part = text.parts[at];
    return word(side, text.tokens[at].word, part.kind == Kind::kWord && !part.unit,
                negates(side, text, at) || part.first_part >= 0);
  }
  LexicalWord word(int side, WordId id) const {
    return word(side, id, statistics_.vocabulary().is_word(id), negates(side, id));
  }

  bool negates(int side, const Segment& text, int at) const {
    const bool is_negation = text.tokens[at].word == kUnknown
                                 ? statistics_.vocabulary().is_negation(side, text.parts[at].key)
                                 : negates(side, text.tokens[at].word);
    return is_negation && !may_be_abbreviation(text, at);
  }
  bool negates(int side, WordId id) const {
    if (has_list(side)) return std::ranges::count(known_negations_[side], id);
    const Vocabulary& vocabulary = statistics_.vocabulary();
    if (!vocabulary.is_word(id) || !statistics_.is_function_word(Side(side), id)) return false;
    float links = 0;
    for (const WordId other : known_negations_[1 - side])
      links += count(side, vocabulary.stem(id), vocabulary.stem(other));
    return links >=
           kLeastNegationShare * (statistics_.lexicon.linked[side][vocabulary.stem(id)] + 1);
  }

  // "Does" is often linked to a negation, but only since "not" follows it.
  bool escorts_negation(const LexicalWord& word) const {
    return word.in_target != kUnknown &&
           std::ranges::any_of(known_negations_[kTarget], [&](WordId negation) {
             return statistics_.ngrams.score(kUnknown, word.in_target, negation).log_chance >
                    kLogChanceIfEscorted;
           });
  }

  float count(int side, WordId own, WordId other) const {
    return side == kSource ? statistics_.lexicon.count(own, other)
                           : statistics_.lexicon.count(other, own);
  }

  // Whether a source word's units are often negated in the target alone, as those of "only" are.
  bool may_cause_negation(WordId source) const {
    return negated_share(kTarget, source, std::nullopt) >= kLeastShareIfCause;
  }
  // Whether a pair of words mostly has a negation on this side alone. "Unaligned" and "aligné" have
  // one in the target, and "could" and "impossible" in the source.
  bool needs_negation(Side side, WordId source, std::optional<WordId> target) const {
    return negated_share(side, source, target) >= kLeastShareIfNeeded;
  }

  // The negations of a source within reach of one of its words.
  int negations_near(const Segment& source, int at) const {
    int count = 0;
    for (auto [k, end] = around(source.tokens, at, kNegationReach); k < end; ++k)
      count += negates(kSource, source, k);
    return count;
  }
  // As "unable" does for "kan", where the source has no "inte" to go with that.
  bool stands_for_negation(WordId target, const Segment& source, int at) const {
    return negations_near(source, at) == 0 &&
           needs_negation(kSource, source.tokens[at].word, target);
  }

 private:
  static constexpr float kLeastNegationShare = 0.5F, kLogChanceIfEscorted = -1.5F;
  static constexpr float kLeastShareIfCause = 0.25F, kLeastShareIfNeeded = 0.6F;

  LexicalWord word(int side, WordId id, bool is_word, bool is_negation) const {
    LexicalWord word{statistics_.vocabulary().stem(id), 0, is_word, false, is_negation};
    if (!is_word || id == kUnknown) return word;
    if (side == kTarget) word.in_target = id;
    word.links = statistics_.lexicon.linked[side][word.stem] + 1;
    word.is_omissible = !is_negation && statistics_.is_omissible(Side(side), id);
    return word;
  }

  float negated_share(Side side, WordId source, std::optional<WordId> target) const {
    const Hash key = combine(side, pair_key(source, target.value_or(kAbsent)));
    return statistics_.negated_shares.get(key, [&] { return count_negated(side, source, target); });
  }
  float count_negated(Side side, WordId source, std::optional<WordId> target) const;

  // As in "No. of sheets" and "Regulation No 5".
  static bool may_be_abbreviation(const Segment& text, int at) {
    if (text.parts[at].casing != Casing::kTitle || text.spelling(at).size() > 2) return false;
    if (at + 1 == text.size()) return at > 0 && text.parts[at - 1].kind == Kind::kWord;
    return text.parts[at + 1].is_value() || (text.spelling(at + 1) == U"." && text.size() > 2);
  }

  const Statistics& statistics_;
  std::array<std::vector<WordId>, 2> known_negations_;
};

}  // namespace paramatch::learning
