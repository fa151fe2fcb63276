#include "learning/repair/negation_scope.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr int kFarthestNegation = 3;  // source words, after a modal
constexpr float kLeastLogLift = 1.5F;

class Scope : public Guard {
 public:
  // "Cannot not": two negations meet that the memory never has together.
  bool negates_twice(const Hunk& hunk) const {
    return has_pair(hunk, [&](const OutputWord& left, const OutputWord& right) {
      return negates(left.word) && negates(right.word) &&
             !statistics_.ngrams.has(left.word, right.word);
    });
  }

  // A negation in two parts goes around some verb, though the query's may belong to none: "they
  // adopt in the field not covered" is not "ils n'adoptent pas dans le domaine régi".
  bool negates_another_word() const {
    return has_parts([&](Range enclosed, const OutputWord& second_part) {
      return !may_be_negated(enclosed, second_part);
    });
  }

  // "Peut ne pas" leaves a choice. Its negation is aligned as that of "ne peut pas", which forbids.
  bool negates_next_verb(const Hunk& hunk) const {
    const Segment& text = query_.segment;
    for (int at = std::max(1, hunk.phrase.begin); at < hunk.phrase.end; ++at) {
      if (comparison_.in_source[at] < 0 && text.parts[at].first_part >= text.parts[at - 1].end &&
          length(text.spelling(at - 1)) >= kShortestContentWord)  // not "de ne pas"
        return true;
    }
    return false;
  }

  // "Peuvent n'incluent pas": both parts come after the verb that they should enclose.
  bool follows_its_verb(const Hunk& hunk) const {
    return !hunk.words.empty() && negates(hunk.words[0].word) &&
           vocabulary_.verb_number(word_at(target_.tokens, hunk.target.begin - 1)) &&
           std::ranges::count_if(hunk.words,
                                 [&](const OutputWord& word) { return negates(word.word); }) > 1;
  }

  // "Muss" is "must" and "nicht" is "not", but "muss nicht" is not "must not". Two words that the
  // memory has together for other sources may be a phrase with a sense of its own.
  bool makes_another_phrase(const Hunk& hunk) const {
    return has_pair(hunk, [&](const OutputWord& left, const OutputWord& right) {
      if (negates(left.word) == negates(right.word)) return false;
      const OutputWord& word = negates(left.word) ? right : left;
      return !word.is_mark && !word.is_term && word.source.size() &&
             !statistics_.is_idle(kTarget, word.word) && go_together(left.word, right.word) &&
             !keeps_its_sense(word);
    });
  }

  // "Not the toolbar is shown", and "das erfüllt sein darf nicht".
  bool is_stranded(const Hunk& hunk) const {
    if (hunk.words.empty()) return false;
    const std::vector<CorpusToken>& target = target_.tokens;
    const OutputWord &first = hunk.words.front(), &last = hunk.words.back();
    const WordId before = word_at(target, hunk.target.begin - 1),
                 after = word_at(target, hunk.target.end);
    if (hunk.words.size() == 1 && negates(first.word) && first.source.size() &&
        statistics_.ends_clause(target, hunk.target.begin - 1) &&
        statistics_.is_very_common(after) && has_word_at(first.source.begin - 1))
      return true;
    const WordId verb = hunk.words.size() > 1 ? hunk.words.end()[-2].word : before;
    return negates(last.word) && statistics_.ends_clause(target, hunk.target.end) &&
           (statistics_.is_function_word(kTarget, verb) || vocabulary_.verb_number(verb)) &&
           statistics_.ngrams.score(verb, last.word, after).order < 3;
  }

  // "Ne visés pas" and "ne peuvent participer pas". A word that the memory never negates can be the
  // verb only if it stands alone between the parts, and the query's negation follows a usual word.
  bool encloses_no_verb() const {
    return has_parts([&](Range enclosed, const OutputWord& second_part) {
      const WordId last = word_at(target_.tokens, enclosed.end - 1);
      const int at = second_part.source.begin;
      return !statistics_.ngrams.has(last, second_part.word) &&
             (enclosed.size() > 1 || at == 0 || follows_an_auxiliary(last) ||
              !Collocation(statistics_, query_.segment.tokens, {at - 1, at + 1}).is_seen());
    });
  }

  // "Do not click All if you want …" is not "如果您不想…，请点击". A new negation's clause must
  // translate one of the two words that it stands between in the query.
  bool is_in_another_clause(const Hunk& hunk) const {
    if (hunk.target.size() || hunk.words.size() != 1) return false;
    const OutputWord& word = hunk.words[0];
    if (!negates(word.word) || !word.source.size()) return false;
    const Range clause = statistics_.clause_around(target_.tokens, hunk.target);
    const Range before = neighbours_place(word.source.begin, -1),
                after = neighbours_place(word.source.end - 1, 1);
    return (before.size() || after.size()) && !before.overlaps(clause) && !after.overlaps(clause);
  }

  // "Non des incidents importants" for "non-significant incidents": a prefix belongs to its word.
  bool leaves_its_word(const Hunk& hunk) const {
    if (hunk.words.empty() || !keeps(hunk.target.end)) return false;
    const bool has_hyphen = hunk.words.size() > 1 && hunk.words.back().spelling == U"-";
    const OutputWord& last = hunk.words.end()[has_hyphen ? -2 : -1];
    const int at = last.source.begin;
    if (!negates(last.word) || !last.source.size()) return false;
    const bool is_joined = query_.segment.joins_words(at + 1);
    if (!is_joined && (!has_hyphen || !has_word_at(at + 1))) return false;
    const CorpusToken& next = target_.tokens[hunk.target.end];
    const int own = comparison_.in_source[at + 1 + is_joined];
    return !target_.parts[hunk.target.end].modifier && vocabulary_.is_word(next.word) &&
           (own < next.first || own > next.last);
  }

  // "N'élabore pas et tient à jour" for "shall not prepare and keep": the query's negation reaches
  // a second verb, which has no auxiliary of its own.
  bool misses_a_second_verb(const Hunk& hunk) const {
    const auto is_new_negation = [&](const OutputWord& word) {
      return negates(word.word) && word.source.size() &&
             comparison_.in_source[word.source.begin] < 0 &&
             !query_.segment.joins_words(word.source.begin + 1);
    };
    const auto negation = std::ranges::find_if(hunk.words, is_new_negation);
    if (negation == hunk.words.end()) return false;
    const auto is_grammatical = [&](int i) {
      return statistics_.is_grammatical(kSource, source_.tokens[i].word);
    };
    for (int j = hunk.target.end + 1; j < target_.size(); ++j) {
      const CorpusToken &joint = target_.tokens[j - 1], &verb = target_.tokens[j];
      if (vocabulary_.ends_sentence(joint.word)) break;
      if (!joint.linked() || !is_grammatical(joint.last) ||
          !statistics_.is_fixed_translation(source_.tokens[joint.last].word, joint.word))
        continue;
      if (comparison_.in_query[joint.last] == negation->source.begin + 2) return true;
      if (statistics_.subjects.of_verb(verb.word) != Subjects::Number::kUnknown &&
          verb.first == joint.last + 1 && !is_grammatical(verb.first))
        return true;
    }
    return false;
  }

 private:
  // As a participle does, and no finite verb.
  bool follows_an_auxiliary(WordId word) const {
    return std::ranges::any_of(vocabulary_.verb_numbers(), [&](const auto& keys) {
      return std::ranges::any_of(keys, [&](Hash key) {
        const WordId auxiliary = vocabulary_.find_key(key);
        return auxiliary != kUnknown && statistics_.ngrams.has(auxiliary, word);
      });
    });
  }

  // Whether the change brings a negation in two parts, and a test holds of what they enclose.
  template <class Test>
  bool has_parts(Test test) const {
    const auto is_part = [&](const OutputWord& word) {
      return word.source.size() && negates(word.word);
    };
    for (size_t k = 1; k < change_.hunks.size(); ++k) {
      const Hunk &first = change_.hunks[k - 1], &second = change_.hunks[k];
      if (first.words.empty() || second.words.empty() || !is_part(first.words.back())) continue;
      const OutputWord& part = second.words[0];
      if (is_part(part) && part.source.overlaps(first.words.back().source) &&
          test(Range{first.target.end, second.target.begin}, part))
        return true;
    }
    return false;
  }

  bool go_together(WordId left, WordId right) const {
    return statistics_.ngrams.log_lift(left, right) >= kLeastLogLift;
  }

  bool has_word_at(int at) const {
    return at >= 0 && at < query_.segment.size() &&
           query_.segment.parts[at].kind != Kind::kPunctuation;
  }

  // Where the target translates the nearest linked word on one side of the query's, short of a
  // mark.
  Range neighbours_place(int at, int step) const {
    for (at += step; has_word_at(at); at += step) {
      if (comparison_.in_source[at] < 0) continue;
      const CorpusToken& token = source_.tokens[comparison_.in_source[at]];
      if (token.linked()) return {token.first, token.last + 1};
    }
    return {};
  }

  std::optional<OutputWord> kept(int j) const {
    if (j < 0 || j == target_.size() || change_.replaces(j)) return std::nullopt;
    return comparison_.kept_word(j);
  }

  // Whether a test holds of two words that a hunk puts side by side, within it or at an edge.
  template <class Test>
  bool has_pair(const Hunk& hunk, Test test) const {
    const std::optional<OutputWord> before = kept(hunk.target.begin - 1),
                                    after = kept(hunk.target.end);
    const OutputWord* last = before ? &*before : nullptr;
    for (const OutputWord& word : hunk.words) {
      if (last && test(*last, word)) return true;
      last = &word;
    }
    return last && after && test(*last, *after);
  }

  // Whether the memory has a word for its source where that stands with the query's negation.
  bool keeps_its_sense(const OutputWord& word) const {
    const Segment& text = query_.segment;
    const auto chance = [&](int at) {
      return statistics_.chances(text.tokens[at].word, word.word).forward;
    };
    const auto is_negation = [&](int at) {
      return at < text.size() &&
             (query_.lexical.negates(kSource, text, at) || text.parts[at].first_part >= 0);
    };
    int source = word.source.begin;
    for (int at = source; at < word.source.end; ++at) {
      if (chance(at) > chance(source)) source = at;
    }
    if (is_negation(source)) return true;  // as "cannot" is for "kann"
    for (int at = source + 1; at <= source + kFarthestNegation; ++at) {
      if (!is_negation(at)) continue;
      const CorpusToken pair[] = {text.tokens[source], text.tokens[at]};
      const Collocation alone(statistics_, text.tokens, {source, source + 1}),
          as_asked(statistics_, text.tokens, {source, at + 1});
      return as_asked.is_seen()
                 ? as_asked.keeps(word.word, alone)
                 : Collocation(statistics_, {pair, 2}, {0, 2}).keeps(word.word, alone);
    }
    return true;
  }

  // Whether some word of it has its source near the negation's, with no term between the two.
  bool may_be_negated(Range stored, const OutputWord& second_part) const {
    const std::vector<CorpusToken>& target = target_.tokens;
    const std::vector<CorpusToken>& text = query_.segment.tokens;
    const WordId last = word_at(target, stored.end - 1);
    if (statistics_.is_function_word(kTarget, last) &&
        !statistics_.ngrams.has(last, second_part.word))
      return false;
    const auto is_term = [&](const CorpusToken& token) {
      return statistics_.is_content_word(kSource, token.word);
    };
    bool is_linked = false;
    for (int j = stored.begin; j < stored.end; ++j) {
      for (int i = target[j].first; i <= target[j].last; ++i) {
        if (comparison_.in_query[i] < 0) continue;
        const auto [begin, end] = std::minmax(comparison_.in_query[i], second_part.source.begin);
        if (std::none_of(text.begin() + begin + 1, text.begin() + std::max(end, begin + 1),
                         is_term))
          return true;
        is_linked = true;
      }
    }
    return !is_linked;
  }
};

}  // namespace

bool negates_wrongly(const Hunk& hunk, const Guard& guard) {
  const Scope scope{guard};
  return scope.negates_twice(hunk) || scope.negates_another_word() || scope.negates_next_verb(hunk);
}

bool negates_oddly(const Hunk& hunk, const Guard& guard) {
  const Scope scope{guard};
  return scope.is_stranded(hunk) || scope.is_in_another_clause(hunk) || scope.encloses_no_verb() ||
         scope.makes_another_phrase(hunk) || scope.follows_its_verb(hunk) ||
         scope.leaves_its_word(hunk) || scope.misses_a_second_verb(hunk);
}

}  // namespace paramatch::learning
