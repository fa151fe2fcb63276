#include "learning/repair/kept_forms.h"

#include "learning/concord/reading.h"
#include "learning/repair/other_forms.h"

namespace paramatch::learning {
namespace {

constexpr uint32_t kRarestForm = 20;  // times; an untranslated "invalid" is no form of "invalide"
constexpr float kLeastChanceOfForm = 0.05F;  // for its source word, whatever its neighbours
constexpr float kLeastChanceOfNumber = 0.15F;
constexpr size_t kLongestLostEnding = 2;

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

// Whether some form of `model` is to it as `other` is to `word`: "grande" is to "grand" as "petite"
// is to "petit".
bool has_like_form(WordId model, WordId word, WordId other, const Statistics& statistics) {
  const auto endings = [&](WordId one, WordId form) {
    const TextView a = statistics.vocabulary().spelling(one),
                   b = statistics.vocabulary().spelling(form);
    const int root = shared_beginning(a, b);
    return std::pair(a.substr(root), b.substr(root));
  };
  return std::ranges::any_of(statistics.inflections[model], [&](WordId form) {
    return form != kBoundary && endings(model, form) == endings(word, other) &&
           statistics.target_counts[form] * kRarestForm >= statistics.target_counts[model];
  });
}

// As a plural may be. From "row" to "columns", the target's ending should change too.
bool is_longer_form(const Segment& source, int at, const Statistics& statistics) {
  const Vocabulary& vocabulary = statistics.vocabulary();
  const TextView word = source.spelling(at);
  if (length(word) < kShortestContentWord) return false;  // "top" is no form of "to"
  const WordId shorter =
      vocabulary.find_key(vocabulary.tokenizers[kSource]->key_of(word.substr(0, word.size() - 1)));
  return shorter != kUnknown && statistics.phrases.frequency(shorter) > 0;
}

bool swaps_one_word(const Hunk& hunk, const Comparison& comparison) {
  return hunk.target.size() == 1 && hunk.words.size() == 1 && !hunk.words[0].is_term &&
         comparison.pair.target.tokens[hunk.target.begin].linked() && hunk.words[0].source.size();
}

// Of a hunk that swaps one word.
bool changes_number(const Hunk& hunk, const Query& query, const Comparison& comparison) {
  const int stored = comparison.pair.target.tokens[hunk.target.begin].first;
  return is_longer_form(comparison.pair.source, stored, query.statistics) !=
         is_longer_form(query.segment, hunk.words[0].source.begin, query.statistics);
}

Forms forms_of(const OutputWord& word, const Concord& concord, const Query& query) {
  return {{word.word, query.segment.tokens[word.source.begin].word}, concord, query.statistics};
}

void keep_ending(Hunk& hunk, const Change& change, const Concord& concord, const Query& query,
                 const Comparison& comparison) {
  if (change.stored_words != change.query_words || change.hunks.size() > 1 ||
      !swaps_one_word(hunk, comparison) || changes_number(hunk, query, comparison))
    return;
  const Statistics& statistics = query.statistics;
  const WordId old = comparison.pair.target.tokens[hunk.target.begin].word,
               fresh = hunk.words[0].word;
  // Where nouns have capitals, they are seen to agree with nothing.
  const auto may_agree = [&](WordId word) {
    return statistics.is_content_word(kTarget, word) && !statistics.vocabulary().modifier(word) &&
           statistics.casings[word] == Casing::kLower;
  };
  if (!may_agree(old) || !may_agree(fresh)) return;
  const Forms forms = forms_of(hunk.words[0], concord, query);
  const ByForm usual = chances_of(forms.logits, forms.size);
  std::vector<WordId> others;
  for (int k = 1; k < forms.size; ++k) {
    if (usual[k] >= kLeastChanceOfForm) others.push_back(forms.words[k]);
  }
  const auto better = std::ranges::find_if(
      others, [&](WordId form) { return has_like_form(old, form, fresh, statistics); });
  if (better != others.end()) {
    hunk.words[0] = in_form(*better, hunk.words[0], hunk, query).value_or(hunk.words[0]);
    *better = fresh;
  }
  // "Nécessaire" does not show the gender that "important" must.
  hunk.keeps_ending = !others.empty() && std::ranges::all_of(others, [&](WordId form) {
    return has_like_form(old, hunk.words[0].word, form, statistics);
  });
}

// "Les descriptions" for "the description", where "the transactions" stood, or "de la transaction"
// for "of the trades": the neighbours have chosen a form that the source word seldom has.
bool has_other_number(const Hunk& hunk, const Concord& concord, const Query& query,
                      const Comparison& comparison) {
  const Statistics& statistics = query.statistics;
  if (!swaps_one_word(hunk, comparison) || !changes_number(hunk, query, comparison) ||
      hunk.words[0].source.size() > 1 || !statistics.is_content_word(kTarget, hunk.words[0].word))
    return false;
  const Forms forms = forms_of(hunk.words[0], concord, query);
  return chances_of(forms.logits, forms.size)[0] < kLeastChanceOfNumber;
}

// How many letters two words end with alike.
int shared_end(TextView a, TextView b) {
  return static_cast<int>(std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first -
                          a.rbegin());
}

// "Invisible" for "visibles": the sources differ only at their start, and so should these.
bool loses_its_ending(const Hunk& hunk, const Query& query, const Comparison& comparison) {
  if (!swaps_one_word(hunk, comparison)) return false;
  const auto& [source, target, aligned] = comparison.pair;
  const TextView old = target.spelling(hunk.target.begin), fresh = hunk.words[0].spelling;
  if (shared_end(source.spelling(target.tokens[hunk.target.begin].last),
                 query.segment.spelling(hunk.words[0].source.end - 1)) < kShortestContentWord)
    return false;
  for (size_t ending = 1; ending <= kLongestLostEnding && ending < old.size(); ++ending) {
    if (shared_end(old.substr(0, old.size() - ending), fresh) >= kShortestContentWord) return true;
  }
  return false;
}

}  // namespace

void keep_forms(std::vector<Change>& changes, const Concord& concord, const Query& query,
                const Comparison& comparison) {
  for (Change& change : changes) {
    for (Hunk& hunk : change.hunks)
      hunk.sure =
          hunk.sure && (concord.empty() || !has_other_number(hunk, concord, query, comparison));
  }
  if (std::ranges::count_if(changes, rewords) != 1) return;
  Change& change = *std::ranges::find_if(changes, rewords);
  if (change.hunks.empty()) return;
  keep_number(change.hunks[0], change, query, comparison.pair.target);
  if (!concord.empty()) keep_ending(change.hunks[0], change, concord, query, comparison);
  Hunk& hunk = change.hunks[0];
  hunk.sure = hunk.sure && !loses_its_ending(hunk, query, comparison);
}

}  // namespace paramatch::learning
