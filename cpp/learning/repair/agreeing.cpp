#include "learning/repair/agreeing.h"

#include <climits>

#include "learning/concord/reading.h"
#include "learning/repair/other_forms.h"

namespace paramatch::learning {
namespace {

// Of Doubt::share, and then of its `chance`. An article may be left out or in, so more is asked.
constexpr float kShareToMark = 0.5F, kShareToMarkArticle = 0.9F, kShareToMarkSuspect = 0.2F;
constexpr float kShareToMend = 0.8F, kShareIfSure = 0.95F;
constexpr float kChanceToMend = 0.6F, kChanceIfSure = 0.9F;
constexpr float kChanceIfSourceDecides = 0.9F;  // as it does a noun's number
constexpr float kChanceIfUnderstood = 0.4F, kChanceIfRuledOut = 0.02F;
// Of the trigrams' logarithms, which have the last word where they see the head.
constexpr float kWeightOfFluency = 0.5F, kMostFluencyLost = 4, kMostFluencyLostByArticle = 1;
// Logarithms of the odds of another form, where a word's place decides its case.
constexpr float kOddsToMark = 1.5F, kOddsToMend = 3, kWeightOfFluencyInOdds = 0.2F;
constexpr float kLeastChanceInOdds = 0.003F;
constexpr int kLongestEnding = 3;

// A change's hunks grow, so none is held by its address.
struct HunkOf {
  Change* change;
  int number;

  Hunk& operator*() const { return change->hunks[number]; }
  Hunk* operator->() const { return &**this; }
};

// Of a word in the suggestion.
struct Place {
  HunkOf hunk;   // that brings it, or else the nearest
  int at;        // in that hunk, or else in the stored target
  int old = -1;  // among the stored words
  bool is_settled = false;
  bool has_new_neighbour = true;

  bool is_new() const { return old < 0; }
};

struct Doubt {
  int at;
  float share = 0;  // of the chance that the word had, which its heads now take away
  WordId better;
  float chance;  // of that
};

class Agreer {
 public:
  Agreer(std::vector<HunkOf> hunks, const Concord& concord, const Query& query,
         const Comparison& comparison)
      : concord_(concord), query_(query), comparison_(comparison), statistics_(query.statistics) {
    const auto& [source, target, aligned] = comparison.pair;
    std::ranges::sort(hunks, {}, [](HunkOf hunk) { return hunk->target; });
    size_t next = 0;
    for (int j = 0, end = 0; j <= target.size(); ++j) {
      for (; next < hunks.size() && hunks[next]->target.begin == j; ++next)
        add_words_of(hunks[next]), end = hunks[next]->target.end;
      if (j == target.size() || target.parts[j].modifier) continue;
      stored_.push_back(LinkedWord::of(target.tokens[j], source.tokens));
      if (j < end) continue;
      const int ahead = next < hunks.size() ? hunks[next]->target.begin - j : INT_MAX;
      const int behind = next ? j - end + 1 : INT_MAX;
      const bool looks_ahead = ahead <= Concord::kReachAhead && ahead < behind;
      const bool is_far = !looks_ahead && behind > Concord::kReachBack;
      words_.push_back(stored_.back());
      places_.push_back({hunks[looks_ahead || !next ? next : next - 1], j, length(stored_) - 1,
                         is_far || must_stay(j), ahead == 1 || behind <= 2});
    }
  }

  // A word may be in doubt only once its neighbour is mended, so the sentence is read again.
  void mend() {
    std::vector<Doubt> doubts;
    do {
      doubts = find_doubts();
    } while (std::ranges::any_of(doubts, [&](const Doubt& doubt) { return resolve(doubt); }));
    for (const Doubt& doubt : doubts) {
      const Place& place = places_[doubt.at];
      if (place.is_new()) {
        place.hunk->sure = false;
      } else if (!place.hunk->disagreeing) {
        place.hunk->disagreeing = place.at;
      }
    }
  }

 private:
  void add_words_of(HunkOf hunk) {
    for (int k = 0; k < length(hunk->words); ++k) {
      const OutputWord& word = hunk->words[k];
      if (word.is_modifier()) continue;
      const CorpusToken& source =
          word.source.size() ? query_.segment.tokens[word.source.begin] : kBoundaryToken;
      // What is copied from the query has no gender or number in the target's language.
      const bool is_copy =
          word.segment == &query_.segment && statistics_.vocabulary().is_word(word.word);
      words_.push_back({is_copy ? WordId{kUnknown} : word.word, source.word});
      places_.push_back({hunk, k, -1, word.is_term || is_copy || hunk->keeps_ending});
    }
  }

  // A term of the user's, a unit of the query's, a keyword in capitals, or a prefix.
  bool must_stay(int j) const {
    const auto& [source, target, aligned] = comparison_.pair;
    const CorpusToken& token = target.tokens[j];
    const bool is_keyword = token.linked() && target.parts[j].casing > Casing::kTitle &&
                            source.parts[token.first].key == target.parts[j].key;
    return (token.linked() && comparison_.is_term[token.first]) ||
           comparison_.words[j].carried >= 0 || is_keyword ||
           (j + 1 < target.size() && target.spelling(j + 1) == U"-");
  }

  // The greatest first.
  std::vector<Doubt> find_doubts() {
    const Reading reading(concord_, statistics_, words_);
    std::vector<Doubt> doubts;
    for (int at = 0; at < length(words_); ++at) {
      if (places_[at].is_settled) continue;
      const Forms forms(words_[at], concord_, statistics_);
      const ByForm usual = chances_of(forms.logits, forms.size);
      const bool may_agree = usual[0] <= kChanceIfSourceDecides;
      const bool is_governed = may_be_governed(at, forms);
      if (!may_agree && !is_governed) continue;
      const Choice now = reading.choose(at, forms);
      std::optional<Doubt> doubt = may_agree ? doubt_by_heads(at, forms, usual, now) : std::nullopt;
      if (!doubt && is_governed) doubt = doubt_by_place(at, forms, now.chances);
      if (doubt) doubts.push_back(*doubt);
    }
    std::ranges::stable_sort(doubts, std::greater<>(), &Doubt::share);
    return doubts;
  }

  // A stored word is held against its own sentence, so that only what has changed counts.
  std::optional<Doubt> doubt_by_heads(int at, const Forms& forms, const ByForm& usual,
                                      const Choice& now) {
    const float least = follows_new_ending(at) ? kShareToMarkSuspect : kShareToMark;
    if (now.chances[0] > 1 - least) return std::nullopt;
    ByForm before = usual;
    float headless_before = usual[0];
    bool is_understood = true;
    if (!places_[at].is_new()) {
      const Choice then = choice_as_stored(at, forms);
      before = then.chances, headless_before = then.headless()[0];
      is_understood = before[0] >= kChanceIfUnderstood;
      if (!is_understood && now.chances[0] > kChanceIfRuledOut) return std::nullopt;
    }
    const float left_by_neighbours = std::min(1.0F, now.headless()[0] / headless_before);
    const float share = 1 - now.chances[0] / before[0] / left_by_neighbours;
    if (share < (statistics_.is_very_common(forms.words[0]) ? kShareToMarkArticle : least))
      return std::nullopt;
    ByForm gains{};
    for (int k = 1; k < forms.size; ++k) gains[k] = std::max(0.0F, now.chances[k] - before[k]);
    std::optional<Doubt> doubt = with_better_form(at, now.likeliest_head(), forms, gains);
    if (doubt) doubt->share = share, doubt->chance *= is_understood ? 1 - now.chances[0] : 0;
    return doubt;
  }

  // Not an article, a word left untranslated, or one with the ending of the word that it replaces.
  bool may_be_governed(int at, const Forms& forms) const {
    const Place& place = places_[at];
    return forms.size > 1 && place.has_new_neighbour && forms.words[0] != forms.source &&
           !statistics_.is_very_common(forms.words[0]) &&
           !(place.is_new() && place.hunk->evidence.inflects_alike);
  }

  // A verb or a preposition governs a case, whatever form is usual for the source: "в файле". This
  // errs about one time in three, so no such mend is sure.
  std::optional<Doubt> doubt_by_place(int at, const Forms& forms, const ByForm& now) {
    if (now[0] > kChanceIfUnderstood) return std::nullopt;
    if (!places_[at].is_new() && choice_as_stored(at, forms).chances[0] < kChanceIfUnderstood)
      return std::nullopt;
    const auto merit = [&](int k) {
      return std::log(now[k] + kLeastChanceInOdds) +
             kWeightOfFluencyInOdds * fluency(at, forms.words[k]);
    };
    const float own = merit(0);
    std::optional<Doubt> doubt;
    float most = kOddsToMark;
    for (int k = 1; k < forms.size; ++k) {
      const float odds = merit(k) - own;
      if (odds <= most || !differ_only_in_ending(forms.words[0], forms.words[k], false)) continue;
      most = odds;
      doubt = {at, odds >= kOddsToMend ? kShareToMend : kShareToMark, forms.words[k], now[k]};
    }
    return doubt;
  }

  Choice choice_as_stored(int at, const Forms& forms) {
    if (!stored_reading_) stored_reading_.emplace(concord_, statistics_, stored_);
    return stored_reading_->choose(places_[at].old, forms);
  }

  // Once "visé" has become "visée", a stored "publié" after it is suspect. An elision is no sign.
  bool follows_new_ending(int at) const {
    const Place& place = places_[at];
    if (place.is_new() || place.at < place.hunk->target.end) return false;
    for (const Hunk& hunk : place.hunk.change->hunks) {
      for (int j = hunk.target.begin; j < std::min(hunk.target.end, place.at); ++j) {
        const OutputWord old = comparison_.output(query_, j);
        const auto is_other_form = [&](const OutputWord& word) {
          return word.word != old.word && statistics_.is_form(word.word, old.word) &&
                 !word.is_elided() && !old.is_elided();
        };
        if (std::ranges::any_of(hunk.words, is_other_form)) return true;
      }
    }
    return false;
  }

  // The neighbours choose among the forms that have gained: "in die neue", but "in der neuen".
  std::optional<Doubt> with_better_form(int at, int head, const Forms& forms, ByForm gains) const {
    ByForm losses{};
    float sum = 0;
    for (int k = 1; k < forms.size; ++k) {
      if (std::abs(head - at) < 3)
        losses[k] = fluency(at, forms.words[0]) - fluency(at, forms.words[k]);
      sum += gains[k] *= std::exp(-kWeightOfFluency * losses[k]);
    }
    const auto best = std::ranges::max_element(gains) - gains.begin();
    const WordId better = forms.words[best];
    if (sum == 0 || losses[best] > kMostFluencyLost ||
        !differ_only_in_ending(forms.words[0], better, places_[at].is_new()))
      return std::nullopt;
    const bool jars =
        statistics_.is_very_common(better) && losses[best] > kMostFluencyLostByArticle;
    return Doubt{.at = at, .better = better, .chance = jars ? 0 : gains[best] / sum};
  }

  // With another word at `at`, as a logarithm.
  float fluency(int at, WordId form) const {
    const auto word = [&](int k) { return k == at ? form : word_at(words_, k); };
    float sum = 0;
    for (int k = at; k <= std::min(at + 2, length(words_)); ++k)
      sum += statistics_.ngrams.score(word(k - 2), word(k - 1), word(k)).log_chance;
    return sum;
  }

  // More is asked to change a stored word than to choose a new one: "peut" stays "peut".
  bool differ_only_in_ending(WordId word, WordId other, bool is_new) const {
    const Vocabulary& vocabulary = statistics_.vocabulary();
    const TextView own = vocabulary.spelling(word), others = vocabulary.spelling(other);
    const int ending = std::max(length(own), length(others)) - shared_beginning(own, others);
    return (ending <= kLongestEnding || is_new) && !query_.lexical.negates(kTarget, word) &&
           !query_.lexical.negates(kTarget, other);
  }

  // Whether it has put in the better form.
  bool resolve(const Doubt& doubt) {
    Place& place = places_[doubt.at];
    const HunkOf cause = place.hunk;
    const OutputWord old =
        place.is_new() ? cause->words[place.at] : comparison_.output(query_, place.at);
    if (doubt.share < kShareToMend || doubt.chance < kChanceToMend) return false;
    const std::optional<OutputWord> word = in_form(doubt.better, old, *cause, query_);
    if (!word) return false;
    const bool sure = cause->sure && doubt.share >= kShareIfSure && doubt.chance >= kChanceIfSure;
    if (place.is_new()) {
      cause->words[place.at] = *word, cause->sure = sure;
    } else {
      cause.change->hunks.push_back(hunk_for_form(place.at, *word, *cause, sure));
    }
    words_[doubt.at].word = word->word;
    return place.is_settled = true;
  }

  const Concord& concord_;
  const Query& query_;
  const Comparison& comparison_;
  const Statistics& statistics_;
  std::vector<LinkedWord> stored_, words_;
  std::vector<Place> places_;  // of `words_`
  std::optional<Reading> stored_reading_;
};

}  // namespace

void make_agree(std::vector<Change>& changes, const Concord& concord, const Query& query,
                const Comparison& comparison) {
  std::vector<HunkOf> hunks;
  for (Change& change : changes) {
    for (int k = 0; k < length(change.hunks) && change.accepted; ++k) hunks.push_back({&change, k});
  }
  if (!hunks.empty() && !concord.empty())
    Agreer(std::move(hunks), concord, query, comparison).mend();
}

}  // namespace paramatch::learning
