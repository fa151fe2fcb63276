#include "learning/repair/verb_number.h"

#include "learning/repair/other_forms.h"

namespace paramatch::learning {
namespace {

bool rewords(const Change& change) {
  return std::max(change.stored_words, change.query_words) > change.values;
}

void keep_number(Hunk& hunk, const Change& change, const Query& query, const Segment& target) {
  const Vocabulary& vocabulary = query.statistics.vocabulary();
  const auto negates = [&](WordId word) { return query.lexical.negates(kTarget, word); };
  // Any other word before the verb may be a new subject.
  int j = hunk.target.begin;
  while (j < hunk.target.end && negates(target.tokens[j].word)) ++j;
  const auto verb = std::ranges::find_if_not(hunk.words, negates, &OutputWord::word);
  if (j == hunk.target.end || verb == hunk.words.end() || verb->is_term) return;
  const std::optional<VerbNumber> old = vocabulary.verb_number(target.tokens[j].word),
                                  fresh = vocabulary.verb_number(verb->word);
  if (!old || !fresh || old->is_plural == fresh->is_plural) return;
  // "Werden kann" for "wird" opens with an infinitive.
  const auto has_old_number = [&](const OutputWord& word) {
    const std::optional<VerbNumber> number = vocabulary.verb_number(word.word);
    return number && number->is_plural == old->is_plural;
  };
  if (change.brings(has_old_number)) return;
  if (const std::optional<OutputWord> other = in_form(fresh->other, *verb, hunk, query)) {
    *verb = *other;
  } else {
    hunk.sure = false;
  }
}

}  // namespace

void keep_verb_number(std::vector<Change>& changes, const Query& query,
                      const Comparison& comparison) {
  if (std::ranges::count_if(changes, rewords) != 1) return;
  Change& change = *std::ranges::find_if(changes, rewords);
  if (!change.hunks.empty()) keep_number(change.hunks[0], change, query, comparison.pair.target);
}

}  // namespace paramatch::learning
