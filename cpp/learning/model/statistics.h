// All that is counted from some units of an aligned bitext.
#pragma once

#include <cmath>
#include <memory>

#include "learning/alignment/pair_aligner.h"
#include "learning/corpus/sorted_words.h"
#include "learning/language_model/agreement.h"
#include "learning/language_model/clashes.h"
#include "learning/language_model/initials.h"
#include "learning/language_model/lengths.h"
#include "learning/language_model/ngram_model.h"
#include "learning/language_model/particles.h"
#include "learning/language_model/subjects.h"
#include "learning/model/negations.h"
#include "learning/phrases/capital_chances.h"
#include "learning/phrases/casings.h"
#include "learning/phrases/inflections.h"
#include "learning/phrases/suffix_array.h"
#include "learning/phrases/word_order.h"
#include "learning/support/memo.h"
#include "learning/support/workers.h"

namespace paramatch::learning {

constexpr size_t kLargeMemory = 60'000;  // units

struct LexicalChances {
  float forward;   // of the target word, given the source word
  float backward;  // the reverse
  float count;

  float either_way() const { return std::max(forward, backward); }
};

// The two words that a stem is most often linked to, the likelier first. Either may be kUnknown.
using Counterparts = std::array<WordId, 2>;

struct Statistics {
  std::shared_ptr<Bitext> bitext;
  LexicalModel lexicon;
  SuffixArray phrases;
  NgramModel ngrams;
  // Rare words are classed by their endings, so that agreement is known for words seldom seen.
  std::vector<WordId> classes;
  NgramModel class_ngrams;
  InitialLetters initials;
  Clashes clashes;
  Agreement agreement;
  std::vector<ParticleUse> particles;
  Subjects subjects;
  WordOrder order;
  Lengths lengths;
  std::vector<Inflections> inflections;
  std::vector<uint8_t> endings;
  Casings casings;
  CapitalChances capital_chances;
  std::vector<uint32_t> target_counts;    // of each word
  SortedWords repeated_sources;           // the source words that are seen more than once
  std::vector<WordId> very_common_words;  // all for which `is_very_common` holds
  Negations negations;
  // By side: the frequent letters of an unspaced script that mostly translate nothing of note.
  std::array<std::vector<WordId>, 2> idle_letters;
  std::array<std::vector<Counterparts>, 2> counterparts;  // by side and stem
  // What requests have found out from the units. It is not saved.
  Memo<std::optional<WordId>> second_parts;
  Memo<uint8_t> term_parts;
  Memo<std::optional<bool>> particles_by_source;

  // To load into.
  explicit Statistics(Tokenizers tokenizers)
      : bitext(std::make_shared<Bitext>(std::move(tokenizers))) {}
  Statistics(std::shared_ptr<Bitext> aligned, const UnitNumbers& units, const Workers& workers,
             const std::vector<WordId>& earlier_classes = {});

  const Vocabulary& vocabulary() const { return bitext->vocabulary; }
  size_t count(Side side, WordId word) const {
    return side == kSource ? phrases.frequency(word) : target_counts[word];
  }
  bool is_large() const { return bitext->size() >= kLargeMemory; }
  bool trained() const { return phrases.size() > 0; }
  // The commonest source word that differs from this one only in its ending, or kUnknown.
  WordId relative(TextView word) const;
  // How much a source word tells: near 1 for one never seen, near 0.2 for the commonest.
  float rarity(WordId word) const {
    const auto seen = static_cast<float>(word == kUnknown ? 0 : phrases.frequency(word));
    return 1 - std::log(seen + 1) / std::log(static_cast<float>(phrases.size()) + 100);
  }
  // How much a target word tells, from 0 to about 1.
  float target_rarity(WordId word) const { return -ngrams.unigram(word) / 12; }
  // Whether a target word is another, or one of its inflections.
  bool is_form(WordId form, WordId of) const {
    return form == of || (form != kBoundary && std::ranges::count(inflections[of], form));
  }
  // Whether a target's clause ends before its token at `j`.
  bool ends_clause(const std::vector<CorpusToken>& target, int j) const {
    return particles[word_at(target, j)].ends_clause;
  }
  // Some of a target's tokens, and all on either side up to the ends of their clauses.
  Range clause_around(const std::vector<CorpusToken>& target, Range tokens) const {
    while (!ends_clause(target, tokens.begin - 1)) --tokens.begin;
    while (!ends_clause(target, tokens.end)) ++tokens.end;
    return tokens;
  }
  // The first place in the rest of its sentence where a verb has a particle, or -1.
  int particle_of(WordId verb, Sentence target, int from) const;
  // Whether a word is followed as the "ein" of "blendet ... ein oder aus" is. An article or a
  // preposition would have a link, or a noun after it.
  bool may_be_inner_particle(Sentence target, int j) const;
  // "Certaines les": by chance alone, the targets would have the pair several times.
  bool never_meet(WordId first, WordId second) const;
  bool follows_some_form_of(WordId article, WordId word) const;
  // A short and frequent word, or a frequent mark.
  bool is_function_word(Side side, WordId word) const;
  // A function word that often has no counterpart, as "the" and "de" do, and "not" and "ou" do not.
  bool is_omissible(Side side, WordId word) const;
  // Likewise, but a letter must be one of `idle_letters`.
  bool is_idle(Side side, WordId word) const {
    return vocabulary().is_letter(word) ? std::ranges::binary_search(idle_letters[side], word)
                                        : is_omissible(side, word);
  }
  // As frequent as articles, modals and the commonest prepositions are.
  bool is_grammatical(Side side, WordId word) const;
  // One of the few commonest target words, which are mostly articles.
  bool is_very_common(WordId target) const;
  // Any but a function word, or one such as "file", which is nearly always translated.
  bool may_be_term(Side side, WordId word) const;
  // Marks and values are neither of these, and a letter of an unspaced script is not small.
  bool is_content_word(Side side, WordId word) const {
    return vocabulary().is_word(word) && may_be_term(side, word);
  }
  bool is_small_word(WordId target) const {
    return vocabulary().is_word(target) && !vocabulary().is_letter(target) &&
           !may_be_term(kTarget, target);
  }
  bool is_often_untranslated(WordId source) const;
  // Whether a source word or mark is often enough left out for a translation to do so.
  bool may_go_untranslated(const Segment& source, int at) const;
  // Whether a translation that shows nothing of a source word probably means something else. That
  // holds for "non" and "only", which are left out as often as "the" is, but are far rarer.
  bool is_decisive(const Segment& source, int at) const;
  WordId usual_counterpart(int side, WordId word) const {
    return counterparts[side][vocabulary().stem(word)][0];
  }
  LexicalChances chances(WordId source, WordId target) const;
  // Whether a source word nearly always becomes this word, as "and" does "et".
  bool is_fixed_translation(WordId source, WordId target) const;
  void expect_chances(WordId source, WordId target) const {
    lexicon.counts.row(vocabulary().stem(source)).expect_get(vocabulary().stem(target));
  }

  // Links a pair, which may be newer than the statistics. `aligner` then holds its posteriors,
  // unless a side is empty or too long or nothing has been learned.
  void align(SegmentPair& pair, PairAligner& aligner) const;
  SegmentPair aligned(Text source, Text target) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(*bitext, lexicon, phrases, ngrams, classes, class_ngrams, initials, clashes, agreement,
            particles, subjects, order, lengths, inflections, endings, casings, capital_chances,
            target_counts, repeated_sources, very_common_words, negations, idle_letters[0],
            idle_letters[1], counterparts[0], counterparts[1]);
  }
};

}  // namespace paramatch::learning
