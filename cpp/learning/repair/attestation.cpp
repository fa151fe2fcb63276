#include "learning/repair/attestation.h"

#include <algorithm>

#include "learning/repair/keywords.h"
#include "learning/repair/lost_negations.h"
#include "learning/repair/lost_words.h"
#include "learning/repair/malformed.h"
#include "learning/repair/negation_scope.h"
#include "learning/repair/second_parts.h"
#include "learning/repair/verb_particles.h"

namespace paramatch::learning {
namespace {

constexpr float kLeastChanceIfSeenOnce = 0.3F;
constexpr float kLeastLogChanceOfPair = -3;
constexpr float kLeastShareIfSkipped = 0.25F;
constexpr uint32_t kFewestOfFixedTerm = 5;

class Attestation : public Guard {
 public:
  Attestation(const Guard& guard, const std::vector<const Option*>& options)
      : Guard(guard), options_(options) {}

  bool is_attested(const Hunk& hunk) const {
    // An option that leaves no word in any hunk casts its doubt on them all.
    const auto is_in_doubt = [&](const Option* option) {
      const auto has_it = [&](const Hunk& one) { return one.phrase.overlaps(option->phrase); };
      return (has_it(hunk) || std::ranges::none_of(change_.hunks, has_it)) && !is_attested(*option);
    };
    return !adds_a_word(hunk) && !lacks_a_cause(hunk) && !serves_two_places(hunk) &&
           !loses_a_word(hunk, *this) && !is_malformed(hunk, *this) &&
           !negates_wrongly(hunk, *this) && std::ranges::none_of(options_, is_in_doubt);
  }

 private:
  // Whether it brings a word that seldom comes without one that the query lacks: "ne" needs "not".
  bool lacks_a_cause(const Hunk& hunk) const {
    return std::ranges::any_of(hunk.words, [&](const OutputWord& word) {
      if (!word.source.size() || !statistics_.is_function_word(kTarget, word.word) ||
          statistics_.is_omissible(kTarget, word.word))
        return false;
      const WordId from = query_.segment.tokens[word.source.begin].word,
                   stem = vocabulary_.stem(word.word);
      const Associations& associations = statistics_.lexicon.associations;
      return associations.cause_of(stem) != kBoundary &&
             !associations.go_together(vocabulary_.stem(from), stem) &&
             statistics_.chances(from, word.word).forward < kLeastChanceOfOldWord;
    });
  }

  // Whether one word stands for two of the query's, as "Grouper" does for "Group - Group".
  bool serves_two_places(const Hunk& hunk) const {
    const std::vector<CorpusToken>& text = query_.segment.tokens;
    return std::ranges::any_of(hunk.words, [&](const OutputWord& word) {
      if (word.source.size() < 2 || word.is_term) return false;
      if (text[word.source.begin].word != text[word.source.end - 1].word)
        return swallows_a_term(word);
      return vocabulary_.is_word(word.word) &&
             statistics_.may_be_term(kSource, text[word.source.begin].word);
    });
  }

  // "Facturation" for "billing terms": both are linked to it in a few units that left a word out.
  bool swallows_a_term(const OutputWord& word) const {
    if (vocabulary_.compounds[kTarget].are_cut() || !is_whole_term(kTarget, word.word))
      return false;
    const std::vector<CorpusToken>& text = query_.segment.tokens;
    for (int at = word.source.begin; at < word.source.end; ++at) {
      const auto translates_it = [&](const OutputWord& one) {
        return statistics_.chances(text[at].word, one.word).forward >= kLeastChanceOfOwnSource;
      };
      if (comparison_.in_source[at] < 0 && is_whole_term(kSource, text[at].word) &&
          !change_.brings(translates_it))
        return statistics_.phrases.find(*statistics_.bitext, text, word.source).size() <
               kFewestOfFixedTerm;
    }
    return false;
  }

  bool is_attested(const Option& option) const {
    const Features& features = option.features;
    if (features[kCopiedWord] + features[kCopiedName] + features[kGuessedFromStem] > 0)
      return false;
    if (features[kSkipped] > 0) {
      const int at = option.phrase.begin;
      const WordId stem = vocabulary_.stem(query_.segment.tokens[at].word);
      return statistics_.lexicon.unlinked_share(kSource, stem) >= kLeastShareIfSkipped;
    }
    if (features[kPhrase] == 0) return true;  // a term, a value or a mark
    if (features[kForward] < kLeastLogChanceOfPair || lacks_companion(option)) return false;
    for (int at = option.phrase.begin; at < option.phrase.end && features[kSeenOnce] > 0; ++at) {
      if (comparison_.in_source[at] >= 0 || statistics_.may_go_untranslated(query_.segment, at))
        continue;
      const CorpusToken& token = query_.segment.tokens[at];
      // A word seen once is linked for certain to whatever stood there.
      if (!is_value(token.word) && statistics_.phrases.frequency(token.word) < 2) return false;
      if (option.link_chance(at) < kLeastChanceIfSeenOnce) return false;
    }
    return true;
  }

  // "Sexies" for "ae", which the memory has only as "bis sexies".
  bool lacks_companion(const Option& option) const {
    const WordId word = option.translation->companion;
    const auto is_it = [&](const auto& one) { return statistics_.is_form(one.word, word); };
    return word != kBoundary && !change_.brings(is_it) &&
           std::ranges::none_of(target_.tokens, is_it);
  }

  // A word that translates nothing may say something that the query does not.
  // Within a phrase, a content word without a link is part of a longer translation.
  bool adds_a_word(const Hunk& hunk) const {
    const auto is_linked = [&](int k) { return hunk.words[k].source.size() > 0; };
    for (int k = 0; k < length(hunk.words); ++k) {
      const OutputWord& word = hunk.words[k];
      if (is_linked(k) || word.is_mark || word.is_inflection ||
          statistics_.is_omissible(kTarget, word.word) || translates_its_phrase(word, hunk))
        continue;
      if (statistics_.is_function_word(kTarget, word.word) ||
          !is_inside({0, length(hunk.words)}, k, is_linked))
        return true;
    }
    return false;
  }

  // Though it has no link, as "relation" may lack one to "employment relationship".
  bool translates_its_phrase(const OutputWord& word, const Hunk& hunk) const {
    if (query_.lexical.negates(kTarget, word.word)) return false;
    for (int at = hunk.phrase.begin; at < hunk.phrase.end; ++at) {
      const LexicalChances chances = statistics_.chances(query_.segment.tokens[at].word, word.word);
      if (chances.either_way() >= kLeastChanceOfTranslation) return true;
    }
    return false;
  }

  const std::vector<const Option*>& options_;
};

}  // namespace

bool is_attested(const Hunk& hunk, const Change& change, const std::vector<const Option*>& options,
                 Query& query, const Comparison& comparison) {
  return Attestation({change, query, comparison}, options).is_attested(hunk);
}

bool is_doubtful(const Hunk& hunk, const Change& change, Query& query,
                 const Comparison& comparison) {
  const Guard guard(change, query, comparison);
  return negates_oddly(hunk, guard) || loses_negation_oddly(hunk, guard) ||
         strands_a_particle(hunk, guard) || may_lose_a_word(hunk, guard) ||
         may_lose_a_small_word(hunk, guard) || copies_translated_name(hunk, query, comparison) ||
         gives_a_word_for_a_name(hunk, query, comparison) ||
         brings_a_keyword(hunk, query, comparison) || strands_a_word(hunk, guard) ||
         lacks_a_preposition(hunk, guard);
}

}  // namespace paramatch::learning
