#include "learning/repair/lost_negations.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr float kLeastChanceOfUsualVerb = 0.2F;
constexpr float kLogChanceIfDummy = -1;  // of a negation after it, as "does" mostly has
constexpr int kFarthestNegatedWord = 2;

class LostNegation : public Guard {
 public:
  // A sentence stands without its "nicht", though not without its "keine", which has other forms.
  // A verb with a usual translation must have that: "darf" is "must" only beside a negation.
  bool only_loses_negation() const {
    if (!vocabulary_.negates_apart_from_verb) return false;
    const Hunk& hunk = change_.hunks[0];
    if (change_.negations != 1 || change_.query_words > 0 || change_.hunks.size() > 1 ||
        hunk.target.size() != 1 || !hunk.words.empty())
      return false;
    const CorpusToken& lost = target_.tokens[hunk.target.begin];
    if (!negates(lost.word) || statistics_.inflections[lost.word][0] != kBoundary ||
        !lost.linked() || lost.last == 0)
      return false;
    const WordId verb = source_.tokens[lost.last - 1].word,
                 usual = statistics_.usual_counterpart(kSource, verb);
    const auto is_it = [&](const CorpusToken& one) { return statistics_.is_form(one.word, usual); };
    return usual == kUnknown ||
           statistics_.chances(verb, usual).forward < kLeastChanceOfUsualVerb ||
           std::ranges::any_of(target_.tokens, is_it);
  }

  // "S'il s'agit pas" and "ne sachant comment": one part goes, and the other stays alone.
  bool is_halved(int j, const Hunk& hunk) const {
    const auto stays_alone = [&](int step) {
      const int k = other_part(j, step);
      return keeps(k) && other_part(k, step) < 0 && !change_.replaces(other_part(j, -step));
    };
    // The "ne" rightly stays where "que" takes the place of "pas".
    return stays_alone(1) || (hunk.words.empty() && stays_alone(-1));
  }

  // "Call it on a non-array", for "cannot call it on an array". The aligner pairs negations by
  // their order, but the word that this one's source negates is still negated.
  bool is_of_another_word(int j) const {
    const int i = negated_word(comparison_.words[j].negates);
    if (i < 0) return false;
    const CorpusToken& token = source_.tokens[i];
    if (keeps(token.first) && holds_its_negation(token)) return true;
    for (int k = token.first - 1; k >= token.first - kFarthestNegatedWord; --k) {
      if (is_negation(k)) return keeps(k) && std::abs(j - token.first) > token.first - k;
    }
    return false;
  }

  // "Are counted or passed": it served two of the source's, of which one stays.
  bool is_still_needed(int j) const {
    const int clause_end = statistics_.clause_around(target_.tokens, {j, j + 1}).end;
    for (int i = 0; i < source_.size(); ++i) {
      if (comparison_.in_query[i] < 0 || !query_.lexical.negates(kSource, source_, i) ||
          negated_word(i) < 0)
        continue;
      const CorpusToken& word = source_.tokens[negated_word(i)];
      bool is_rendered = holds_its_negation(word) ||
                         (source_.tokens[i].linked() && keeps(source_.tokens[i].first));
      for (int k = 0; k < target_.size(); ++k)
        is_rendered |= comparison_.words[k].negates == i && keeps(k);
      if (!is_rendered && word.first > j && word.first < clause_end) return true;
    }
    return false;
  }

  // "The package ready": from a language without "is", that goes with the "not".
  bool takes_its_verb(int j, const Hunk& hunk) const {
    if (!hunk.words.empty() || j == hunk.target.begin || change_.stored_words > change_.negations)
      return false;
    const WordId verb = target_.tokens[j - 1].word;
    return vocabulary_.verb_number(verb) && !change_.new_words &&
           statistics_.ngrams.score(kUnknown, verb, target_.tokens[j].word).log_chance <
               kLogChanceIfDummy;
  }

  bool is_doubtful(const Hunk& hunk) const {
    if (change_.brings([&](const OutputWord& word) { return negates(word.word); })) return false;
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      if (is_negation(j) && (is_halved(j, hunk) || is_of_another_word(j) || is_still_needed(j) ||
                             takes_its_verb(j, hunk)))
        return true;
    }
    return false;
  }

 private:
  bool is_word(int j) const { return vocabulary_.is_word(word_at(target_.tokens, j)); }
  bool is_negation(int j) const { return is_word(j) && negates(target_.tokens[j].word); }

  // The nearest negation on one side, if the two are often one, or -1.
  int other_part(int j, int step) const {
    int k = j + step;
    while (std::abs(k - j) < kNegationReach && is_word(k) && !is_negation(k)) k += step;
    const WordId own = target_.tokens[j].word, other = word_at(target_.tokens, k);
    return is_negation(k) && own != other && statistics_.negations.go_together(kTarget, own, other)
               ? k
               : -1;
  }

  // Whether a source's word is translated with its negation, as "merged" is by "unmerged".
  bool holds_its_negation(const CorpusToken& token) const {
    return !is_negation(token.first) &&
           query_.lexical.needs_negation(kSource, token.word, target_.tokens[token.first].word);
  }

  // The stored source's word after a negation, if the query keeps it and it has a link, or -1.
  int negated_word(int negation) const {
    const int i = negation + 1 + source_.joins_words(negation + 1);
    const bool is_known = negation >= 0 && vocabulary_.is_word(word_at(source_.tokens, i)) &&
                          comparison_.in_query[i] >= 0 && source_.tokens[i].linked();
    return is_known ? i : -1;
  }
};

}  // namespace

bool only_loses_negation(const Guard& guard) { return LostNegation{guard}.only_loses_negation(); }

bool loses_negation_oddly(const Hunk& hunk, const Guard& guard) {
  return LostNegation{guard}.is_doubtful(hunk);
}

}  // namespace paramatch::learning
