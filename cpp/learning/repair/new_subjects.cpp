#include "learning/repair/new_subjects.h"

#include "learning/repair/other_forms.h"

namespace paramatch::learning {
namespace {

using Number = Subjects::Number;

// The subjects and verbs of a stored target, beside the changes that are made to it.
class Clauses {
 public:
  Clauses(std::vector<Change>& changes, const Query& query, const Comparison& comparison)
      : changes_(changes),
        query_(query),
        statistics_(query.statistics),
        vocabulary_(statistics_.vocabulary()),
        comparison_(comparison) {
    for (const CorpusToken& token : comparison.pair.target.tokens) words_.push_back(token.word);
  }

  void follow_subject(Range clause) {
    const auto old = statistics_.subjects.of_clause(words_of(clause), vocabulary_);
    if (!old) return;
    const int subject = clause.begin + old->at;
    if (old->number == Number::kSingular) follow_conjunctions(subject, clause);
    const auto [change, hunk] = made_hunk_at(subject, changes_);
    const Number now = hunk ? number_with(*hunk, clause) : Number::kUnknown;
    if (now == Number::kUnknown || now == old->number) return;
    for (int j = subject + 1; j < std::min(clause.end, subject + kFarthestVerb); ++j) {
      if (statistics_.subjects.of_verb(words_[j]) == old->number) {
        if (!made_hunk_at(j, changes_).second) turn_verb(j, now, *change, *hunk);
        return;
      }
      if (vocabulary_.verb_number(words_[j])) return;  // those words were not its subject
    }
    // A heading or an item of a list has no verb, but a sentence may have one that is not known.
    if (clause.end > hunk->target.end + 1 && vocabulary_.ends_sentence(words_.back()))
      hunk->sure = false;
  }

 private:
  // "La conception et le fonctionnement" is plural, though its first word is not. An "et" may also
  // join two words within one subject, so the verb is left as it is.
  void follow_conjunctions(int subject, Range clause) {
    const int end = std::min(clause.end, subject + 2 * kFarthestVerb);
    int verb = subject + 1;
    while (verb < end && statistics_.subjects.of_verb(words_[verb]) == Number::kUnknown) ++verb;
    if (verb >= end || made_hunk_at(verb, changes_).second) return;
    const bool is_plural = statistics_.subjects.of_verb(words_[verb]) == Number::kPlural;
    const auto joins = [&](WordId word) { return vocabulary_.is_conjunction(word); };
    for (Change& change : changes_) {
      for (Hunk& hunk : change.hunks) {
        if (!change.accepted || hunk.target.begin < clause.begin || hunk.target.end > verb)
          continue;
        const auto gained = std::ranges::count_if(hunk.words, joins, &OutputWord::word) -
                            std::ranges::count_if(words_of(hunk.target), joins);
        if (is_plural && gained < 0 && number_with(hunk, clause) != Number::kPlural)
          hunk.disagreeing = verb;
        if (!is_plural && gained > 0) hunk.sure = false;
      }
    }
  }

  std::span<const WordId> words_of(Range range) const {
    return std::span(words_).subspan(range.begin, range.size());
  }

  // Of a clause's subject, once a hunk is made.
  Number number_with(const Hunk& hunk, Range clause) const {
    if (hunk.target.begin < clause.begin ||
        std::ranges::any_of(
            hunk.words,
            [&](const OutputWord& word) { return statistics_.particles[word.word].ends_clause; }))
      return Number::kUnknown;
    std::vector<WordId> words(words_.begin() + clause.begin, words_.begin() + hunk.target.begin);
    for (const OutputWord& word : hunk.words) words.push_back(word.word);
    const auto subject = statistics_.subjects.of_clause(words, vocabulary_);
    return subject ? subject->number : Number::kUnknown;
  }

  WordId form_of(WordId verb, Number number) const {
    if (const std::optional<VerbNumber> listed = vocabulary_.verb_number(verb))
      return listed->other;
    for (const WordId form : statistics_.inflections[verb]) {  // the commonest first
      if (statistics_.subjects.of_verb(form) == number) return form;
    }
    return kUnknown;
  }

  // Participles, pronouns and further verbs may have to follow, so it is never sure.
  void turn_verb(int j, Number number, Change& change, Hunk& subject) const {
    if (const auto verb =
            in_form(form_of(words_[j], number), comparison_.output(query_, j), subject, query_)) {
      change.hunks.push_back(hunk_for_form(j, *verb, subject, false));
    } else {
      subject.disagreeing = j;
    }
  }

  std::vector<Change>& changes_;
  const Query& query_;
  const Statistics& statistics_;
  const Vocabulary& vocabulary_;
  const Comparison& comparison_;
  std::vector<WordId> words_;
};

}  // namespace

void follow_new_subjects(std::vector<Change>& changes, const Query& query,
                         const Comparison& comparison) {
  if (std::ranges::none_of(changes, &Change::accepted)) return;
  Clauses clauses(changes, query, comparison);
  const std::vector<CorpusToken>& target = comparison.pair.target.tokens;
  for (Range clause{0, -1}; clause.end < length(target);) {
    clause = query.statistics.clause_around(target, {clause.end + 1, clause.end + 1});
    clauses.follow_subject(clause);
  }
}

}  // namespace paramatch::learning
