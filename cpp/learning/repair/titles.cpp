#include "learning/repair/titles.h"

#include <bit>

namespace paramatch::learning {
namespace {

constexpr float kWeightIfReplaced = 1.5F, kWeightIfKept = 0.6F, kPriorVariance = 0.3F;
constexpr float kWeightOfExamples = 0.5F;

float log_odds(float chance) { return std::log(chance / (1 - chance)); }

// "To Define a Variable" has more capitals than its words usually do, and so should a new one.
// This is one step of Newton's method towards the odds that would explain them.
float leaning_to_capitals(const SegmentPair& pair, Range replaced, const Statistics& statistics) {
  float surplus = 0, variance = kPriorVariance;
  for (int j = 0; j < pair.target.size() && statistics.trained(); ++j) {
    const std::optional<float> chance =
        statistics.capital_chances.in(pair, j, statistics.vocabulary());
    if (!chance) continue;
    const float weight = replaced.contains(j) ? kWeightIfReplaced : kWeightIfKept;
    surplus +=
        weight * (static_cast<float>(pair.target.parts[j].casing == Casing::kTitle) - *chance);
    variance += weight * *chance * (1 - *chance);
  }
  return surplus / variance;
}

bool is_named(const Segment& text, int at) {
  return at > 0 && text.parts[at].casing == Casing::kTitle;
}

// As in "Annex 15: Securities note": after a colon, a dash or an opening quotation mark.
bool opens_title(const Segment& text, int at) {
  if (!is_named(text, at)) return false;
  const char32_t mark = text.spelling(at - 1)[0];
  return among(mark, U"“«„") || (among(mark, U":-–—") && text.parts[at].gap != Gap::kNone);
}

}  // namespace

Titles::Titles(const Query& query, const Comparison& comparison, const Hunk& hunk)
    : statistics_(query.statistics),
      query_(query.segment),
      pair_(comparison.pair),
      comparison_(comparison),
      hunk_(hunk),
      leaning_(leaning_to_capitals(pair_, hunk.target, statistics_)) {}

bool Titles::is_likely(float capital) const { return log_odds(capital) + leaning_ > 0; }

bool Titles::query_opens_one() const {
  for (int at = hunk_.phrase.begin; at < hunk_.phrase.end; ++at) {
    if (opens_title(query_, at)) return true;
  }
  return false;
}

// Of a title that only loses words: "Frame and Object" its first, or "Expression du prix" for
// "Price Notation" its last.
bool Titles::rest_opens_one() const {
  const int j = hunk_.target.end;
  if (j == pair_.target.size()) return false;
  const CorpusToken& next = pair_.target.tokens[j];
  const int first = comparison_.differences[std::countr_zero(hunk_.differences)].query.begin;
  return (first < query_.size() && opens_title(query_, first)) ||
         (next.linked() && opens_title(query_, comparison_.in_query[next.first]));
}

bool Titles::replaces_one() const {
  const int j = hunk_.target.begin;
  if (!hunk_.target.size() || !is_named(pair_.target, j)) return false;
  if (hunk_.words.empty()) return opens_title(pair_.target, j) && rest_opens_one();
  if (opens_title(pair_.target, j) && query_opens_one()) return true;
  // With no mark, as in "choose Caption", both sources must show it.
  const Range now = hunk_.words[0].source;
  const CorpusToken& old = pair_.target.tokens[j];
  return now.size() && is_named(query_, now.begin) && old.linked() &&
         is_named(pair_.source, old.first) && statistics_.casings[old.word] == Casing::kLower;
}

bool Titles::follow_marks() const {
  for (int j = 1; j < pair_.target.size(); ++j) {
    if (opens_title(pair_.target, j)) return query_opens_one();
  }
  return false;
}

bool Titles::keeps_first_capital(int j, int i) const {
  if (statistics_.capital_chances.go_by_place())
    return j + 1 < pair_.target.size() && is_named(pair_.target, j + 1);
  const int at = i < length(comparison_.in_query) ? comparison_.in_query[i] : -1;
  if (!is_named(query_, at)) return false;
  const auto before = std::span(query_.parts).first(at);
  const bool follows_label = std::ranges::count(before, Kind::kWord, &Subword::kind) == 0;
  if (opens_title(query_, at) || follows_label) return true;
  const WordId word = pair_.target.tokens[j].word;
  if (!statistics_.trained() || !statistics_.vocabulary().is_word(word)) return false;
  // An article has its capital from opening a sentence, which it still does after a label.
  if (statistics_.is_very_common(word) && !query_.parts[at - 1].is_value()) return false;
  return is_likely(statistics_.capital_chances.of(word, kCapital));
}

Casing Titles::casing_by_place(const OutputWord& output, WordPlace place) const {
  const Vocabulary& vocabulary = statistics_.vocabulary();
  if (output.segment || output.casing > Casing::kTitle || !vocabulary.is_word(output.word))
    return output.casing;
  const CapitalChances& chances = statistics_.capital_chances;
  float odds = log_odds(chances.of(output.word, casing_of_place(place, vocabulary)));
  if (output.capital_chance > 0) {
    odds += kWeightOfExamples *
            (log_odds(output.capital_chance) - log_odds(chances.of(output.word, kSmall)));
  }
  return odds + leaning_ > 0 ? Casing::kTitle : Casing::kLower;
}

Casing Titles::casing_of(const OutputWord& output, WordPlace place) const {
  if (statistics_.capital_chances.go_by_place()) return casing_by_place(output, place);
  Casing casing = output.casing;
  if (output.capital_chance > 0)
    casing = is_likely(output.capital_chance) ? Casing::kTitle : Casing::kLower;
  if (output.segment || casing > Casing::kTitle || !output.source.size() ||
      query_.parts[output.source.begin].casing != Casing::kLower)
    return casing;
  return statistics_.casings.after(place.previous, output.word).value_or(casing);
}

}  // namespace paramatch::learning
