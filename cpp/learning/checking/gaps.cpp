#include "learning/checking/gaps.h"

#include <functional>

#include "learning/checking/negation_pairs.h"

namespace paramatch::learning {
namespace {

constexpr int kFewestCopiedWords = 3;
constexpr uint32_t kCommonerInSources = 10;  // times, for a word to be of the source's language

// Scores are sums of surprises, so they are logarithms of odds.
constexpr float kMostUnrelatedShare = 0.4F;  // of the content words, covered
constexpr float kLeastUnrelatedSurprise = 8;
constexpr float kLeastNegationSurprise = 1.2F;
constexpr int kMostLoneNegations = 8;  // of a side, as the caller weighs each against both texts
constexpr float kCoveredWordCredit = 1.5F;
constexpr float kRewordingCredit = 0.5F;
constexpr float kLengthWeight = 10;
constexpr float kCreditOfLostStop = 3;
constexpr float kLeastOmission = 5;
constexpr float kLeastAddition = 7;
constexpr float kLeastStrictSurprise = 2.0F;
constexpr float kLengthSlack = 6;  // tokens, as short segments vary most
constexpr float kLeastUnlearnedRatio = 0.55F;
constexpr int kLongestFormula = 2, kLongestExpansion = 7;
constexpr int kFewestUnlearnedTokens = 10;

struct Run {
  Range tokens;
  float score = 0;
};

// The stretch in which uncovered words most outweigh covered ones (Kadane's algorithm).
Run worst_run(const std::vector<CoveredWord>& words) {
  Run worst, current;
  for (int at = 0; at < length(words); ++at) {
    if (current.score <= 0) current = {{at, at}, 0};
    const bool counts_against = words[at].is_content && words[at].is_covered;
    current.score += counts_against ? -kCoveredWordCredit : words[at].surprise;
    current.tokens.end = at + 1;
    if (current.score > worst.score) worst = current;
  }
  return worst;
}

struct Totals {
  float covered = 0, uncovered = 0, surprise = 0;

  explicit Totals(const std::vector<CoveredWord>& words) {
    for (const CoveredWord& word : words) {
      if (word.is_content) ++(word.is_covered ? covered : uncovered);
      surprise += word.surprise;
    }
  }
};

// With no lexicon, only a side that is far too short shows. Characters are counted as well as
// tokens, as one language has long words where another has many.
void find_lopsided(const SegmentPair& pair, std::vector<Fault>& out) {
  for (int side = 0; side < 2; ++side) {
    const Segment &own = side_of(pair, side), &other = side_of(pair, 1 - side);
    const bool is_short = other.size() < kLeastUnlearnedRatio * own.size() &&
                          length(other.text) < kLeastUnlearnedRatio * length(own.text);
    if (is_short && own.size() >= kFewestUnlearnedTokens) {
      const FaultKind kind = side == kSource ? FaultKind::kOmission : FaultKind::kAddition;
      out.push_back({kind, {}, 0.5F});
    }
  }
}

// The source ends with a stop, and the target with a word.
bool breaks_off(const SegmentPair& pair) {
  return among(pair.source.text[pair.source.parts.back().start], U".!?。！？") &&
         pair.target.parts.back().kind == Kind::kWord;
}

}  // namespace

std::optional<Fault> find_untranslated(const Statistics& statistics, const SegmentPair& pair) {
  const Segment &source = pair.source, &target = pair.target;
  if (source.size() == 0) return std::nullopt;
  if (target.size() == 0)
    return fault_at(FaultKind::kUntranslated, pair, kSource, {0, source.size()});
  // Each language reads its own dates, so one text may have other parts on the two sides.
  const bool is_copy = source.text == target.text ||
                       std::ranges::equal(source.parts, target.parts, {}, &Part::key, &Part::key);
  const auto is_foreign = [&](int j) {
    const WordId word = target.tokens[j].word;
    if (target.parts[j].kind != Kind::kWord) return false;
    // One letter may be a variable, but not in a script without spaces.
    const TextView spelling = target.spelling(j);
    if (spelling.size() < 2 && character(spelling[0]).script < Script::kUnspaced) return false;
    // Capitals may mark a name, which rightly stays as it is.
    const bool may_be_name = target.parts[j].casing != Casing::kLower && j > 0;
    if (may_be_name && !is_copy) return false;
    if (word == kUnknown) return is_copy && !may_be_name;
    return statistics.phrases.frequency(word) >
               kCommonerInSources * statistics.target_counts[word] ||
           (is_copy && !may_be_name && statistics.target_counts[word] == 1);
  };
  Run worst, current;
  for (int j = 0; j < target.size(); ++j) {
    if (!is_copy &&
        std::ranges::find(source.parts, target.parts[j].key, &Part::key) == source.parts.end()) {
      current = {{j + 1, j + 1}};
    } else if (is_foreign(j)) {
      if (current.score++ == 0) current.tokens.begin = j;
      current.tokens.end = j + 1;
      if (current.score > worst.score) worst = current;
    }
  }
  const auto words = std::ranges::count(target.parts, Kind::kWord, &Part::kind);
  const bool is_all_known =
      is_copy && statistics.trained() && words > 0 && worst.score == words &&
      statistics.phrases.frequency(target.tokens[worst.tokens.begin].word) > 2;
  if (worst.score < kFewestCopiedWords && !is_all_known) return std::nullopt;
  return fault_at(FaultKind::kUntranslated, pair, kTarget,
                  is_copy ? Range{0, target.size()} : worst.tokens);
}

std::optional<Fault> find_unrelated(const SegmentPair& pair, const Coverage& coverage) {
  if (pair.source.size() == 0) return std::nullopt;
  float surprise = 0;
  for (const auto& words : coverage) {
    const Totals totals(words);
    if (totals.covered > kMostUnrelatedShare * (totals.covered + totals.uncovered))
      return std::nullopt;
    surprise += totals.surprise - totals.covered;
  }
  if (surprise < kLeastUnrelatedSurprise) return std::nullopt;
  return Fault{FaultKind::kUnrelated,
               {pair.source.characters_of({0, pair.source.size()}),
                pair.target.characters_of({0, pair.target.size()})},
               confidence_of(surprise, kLeastUnrelatedSurprise)};
}

void find_negations(const Statistics& statistics, const SegmentPair& pair, const Coverage& coverage,
                    std::vector<Fault>& out) {
  for (int side = 0; side < 2; ++side) {
    const std::vector<CoveredWord>& words = coverage[side];
    for (int at = 0, found = 0; at < length(words) && found < kMostLoneNegations; ++at) {
      if (!words[at].is_negation || words[at].surprise < kLeastNegationSurprise) continue;
      ++found;
      const int first = at;
      while (at + 1 < length(words) && words[at + 1].is_negation) ++at;
      out.push_back(fault_at(FaultKind::kNegation, pair, side, {first, at + 1},
                             confidence_of(words[first].surprise, kLeastNegationSurprise)));
      const Segment& other = side_of(pair, 1 - side);
      for (int j = 0; j < other.size(); ++j) {
        if (is_spoken_for(statistics, pair, coverage, 1 - side, j))
          out.back().spoken_for.push_back(other.parts[j].start);
      }
    }
  }
}

void find_gaps(const Statistics& statistics, const SegmentPair& pair, const Coverage& coverage,
               bool strict, std::vector<Fault>& out) {
  if (!statistics.trained()) return find_lopsided(pair, out);
  const float shortfall = std::log((statistics.lengths.of(pair.source, kSource) + kLengthSlack) /
                                   (statistics.lengths.of(pair.target, kTarget) + kLengthSlack));
  for (int side = 0; side < 2; ++side) {
    const Run run = worst_run(coverage[side]);
    const auto words = std::span(coverage[side]).subspan(run.tokens.begin, run.tokens.size());
    if (std::ranges::all_of(words, &CoveredWord::is_negation)) continue;
    // An abbreviation or a formula, such as "Whereas:", may be spelled out on the other side.
    const bool may_be_expansion =
        side_of(pair, 1 - side).size() <= kLongestFormula && run.tokens.size() <= kLongestExpansion;
    if (may_be_expansion && !strict) continue;
    // Uncovered words on the other side are probably a free translation of these.
    const float score = run.score - kRewordingCredit * Totals(coverage[1 - side]).uncovered +
                        kLengthWeight * (side == kSource ? shortfall : -shortfall) +
                        (side == kSource && breaks_off(pair) ? kCreditOfLostStop : 0);
    const float least = side == kSource ? kLeastOmission : kLeastAddition;
    if (run.score == 0 || (score < least && !(strict && run.score >= kLeastStrictSurprise)))
      continue;
    out.push_back(fault_at(side == kSource ? FaultKind::kOmission : FaultKind::kAddition, pair,
                           side, run.tokens, confidence_of(std::max(score, least), least)));
  }
}

}  // namespace paramatch::learning
