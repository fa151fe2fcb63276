#include "learning/repair/stale_genders.h"

#include "learning/model/genders.h"

namespace paramatch::learning {
namespace {

constexpr int kFarthestArticle = 3, kFarthestPronoun = 2, kFarthestPredicate = 3;  // words

class StaleWords {
 public:
  StaleWords(std::vector<Change>& changes, const Statistics& statistics, const Segment& target)
      : changes_(changes), statistics_(statistics), target_(target.tokens) {}

  std::optional<int> first_for(const Hunk& hunk) const {
    const GenderSet old =
        gender_in(std::span(target_).subspan(hunk.target.begin, hunk.target.size()));
    const GenderSet now = old ? gender_in(hunk.words) : 0;
    if (!now || now == old) return std::nullopt;
    if (const std::optional<int> j = article(hunk, old, now)) return j;
    if (const std::optional<int> j = relative_pronoun(hunk, old, now)) return j;
    return opens_clause(hunk) ? predicate(hunk, old) : std::nullopt;
  }

 private:
  bool is_determiner(WordId word) const {
    return statistics_.is_very_common(word) || statistics_.vocabulary().is_article(word);
  }
  bool is_small(int j) const { return statistics_.is_function_word(kTarget, target_[j].word); }
  bool stays(int j) const { return !made_hunk_at(j, changes_).second; }

  // That of the noun which a stretch opens with.
  template <class Words>
  GenderSet gender_in(const Words& words) const {
    for (const auto& one : words) {
      if (is_determiner(one.word)) continue;
      if (const GenderSet gender = gender_of(one.word, statistics_)) return gender;
    }
    return 0;
  }

  // One that serves nearly every gender, as "der" does, serves each in another case.
  bool is_stale_article(int j, GenderSet old, GenderSet now) const {
    const GenderSet served = statistics_.vocabulary().genders_served_by(target_[j].word);
    return (served & old) && (!(served & now) || std::popcount(served) > 2) && stays(j);
  }

  std::optional<int> article(const Hunk& hunk, GenderSet old, GenderSet now) const {
    if (std::ranges::any_of(hunk.words,
                            [&](const OutputWord& word) { return is_determiner(word.word); }))
      return std::nullopt;
    for (int j = hunk.target.begin - 1; j >= std::max(0, hunk.target.begin - kFarthestArticle);
         --j) {
      if (is_stale_article(j, old, now)) return j;
      if (!statistics_.may_be_term(kTarget, target_[j].word) || is_determiner(target_[j].word))
        break;
    }
    return std::nullopt;
  }

  // "Die Tabelle, für das Sie": it looks like an article, but no noun follows it.
  std::optional<int> relative_pronoun(const Hunk& hunk, GenderSet old, GenderSet now) const {
    const int comma = hunk.target.end;
    if (!statistics_.ends_clause(target_, comma) ||
        statistics_.vocabulary().ends_sentence(word_at(target_, comma)))
      return std::nullopt;
    for (int j = comma + 1; j <= comma + kFarthestPronoun && j + 1 < length(target_); ++j) {
      if (is_stale_article(j, old, now) && is_small(j + 1) &&
          !gender_of(target_[j + 1].word, statistics_))
        return j;
    }
    return std::nullopt;
  }

  // With no other noun before it.
  bool opens_clause(const Hunk& hunk) const {
    for (int j = hunk.target.begin - 1; j >= hunk.target.begin - kFarthestArticle; --j) {
      if (statistics_.ends_clause(target_, j)) return true;
      if (gender_of(target_[j].word, statistics_) && !is_small(j)) break;
    }
    return false;
  }

  // After a subject's auxiliary: "l'entreprise est remboursé".
  std::optional<int> predicate(const Hunk& subject, GenderSet old) const {
    int verb = subject.target.end;
    for (; !statistics_.vocabulary().verb_number(word_at(target_, verb)); ++verb) {
      if (statistics_.ends_clause(target_, verb) || verb > subject.target.end + kFarthestVerb ||
          statistics_.subjects.of_verb(target_[verb].word) != Subjects::Number::kUnknown)
        return std::nullopt;
    }
    for (int j = verb + 1; j <= verb + kFarthestPredicate; ++j) {
      if (statistics_.ends_clause(target_, j) || is_determiner(target_[j].word)) break;
      const WordId word = target_[j].word;
      if (gender_of(word, statistics_) == old && !is_small(j) &&
          statistics_.casings[word] == Casing::kLower && stays(j))
        return j;
    }
    return std::nullopt;
  }

  std::vector<Change>& changes_;
  const Statistics& statistics_;
  const std::vector<CorpusToken>& target_;
};

}  // namespace

void mark_stale_genders(std::vector<Change>& changes, const Query& query,
                        const Comparison& comparison) {
  if (query.statistics.vocabulary().articles().empty()) return;
  const StaleWords stale(changes, query.statistics, comparison.pair.target);
  for (Change& change : changes) {
    for (Hunk& hunk : change.hunks) {
      if (change.accepted && !hunk.disagreeing &&
          !std::ranges::all_of(hunk.words, &OutputWord::is_inflection))
        hunk.disagreeing = stale.first_for(hunk);
    }
  }
}

}  // namespace paramatch::learning
