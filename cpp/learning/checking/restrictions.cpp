#include "learning/checking/restrictions.h"

namespace paramatch::learning {
namespace {

// The shares of a word's links that go to a restriction.
constexpr float kLeastShareIfFirm = 0.8F, kLeastShareIfCounterpart = 0.1F;
constexpr float kFewestLinksToRestriction = 2, kMostUnlinkedIfFirm = 0.3F;
constexpr int kReachOfLooseWord = 14;  // tokens
constexpr float kConfidenceOfLost = 0.75F, kConfidenceOfAdded = 0.5F;

float share_of_links(const Statistics& statistics, int side, WordId word, WordId other,
                     bool is_counted) {
  if (!statistics.trained()) return 0;
  const WordId stem = statistics.vocabulary().stem(word);
  const float links =
      statistics.lexicon.count(side, stem, statistics.vocabulary().stem(other)) - is_counted;
  return links < kFewestLinksToRestriction ? 0 : statistics.lexicon.chance(links, side, stem);
}

// In a language without a list, it nearly always translates one that is. So does "ne ... que".
bool is_firm(const Statistics& statistics, int side, const Segment& text, int at) {
  const Vocabulary& vocabulary = statistics.vocabulary();
  if (vocabulary.restrictions[side].is_listed() && text.parts[at].first_part < 0)
    return vocabulary.restrictions[side].is_firm(text.parts[at].key);
  const WordId word = text.tokens[at].word;
  if (!statistics.trained() || !vocabulary.is_word(word)) return false;
  const WordId usual = statistics.usual_counterpart(side, word);
  return vocabulary.restrictions[1 - side].is_firm(vocabulary.key(usual)) &&
         share_of_links(statistics, side, word, usual, false) >= kLeastShareIfFirm;
}

// Not that of "read-only", nor the "bara" of Swedish "läsbara".
bool stands_alone(const Segment& text, int at) {
  return text.has_whole_words({at, at + 1}) && !text.joins_words(at - 1);
}

// Japanese "だけ" nearly always translates "only" where it translates anything, but often does not.
bool is_put_freely(const Statistics& statistics, int side, WordId word) {
  return !statistics.vocabulary().restrictions[side].is_listed() &&
         statistics.lexicon.unlinked_share(side, statistics.vocabulary().stem(word)) >
             kMostUnlinkedIfFirm;
}

// Whether a counterpart would be known if there were one.
bool knows_counterpart(const Statistics& statistics, int side, WordId word) {
  if (statistics.vocabulary().restrictions[1 - side].is_listed()) return true;
  return statistics.trained() &&
         share_of_links(statistics, 1 - side, statistics.usual_counterpart(side, word), word,
                        false) >= kLeastShareIfCounterpart;
}

// A firm one may stand anywhere, and any other only near its place.
bool has_counterpart(const Statistics& statistics, const SegmentPair& pair, int side, int at,
                     bool is_counted) {
  const Segment &own = side_of(pair, side), &other = side_of(pair, 1 - side);
  const Range near = around(other.tokens, at * other.size() / own.size(), kReachOfLooseWord);
  for (int j = 0; j < other.size(); ++j) {
    const Hash key = other.parts[j].key;
    if (key == own.parts[at].key || is_firm(statistics, 1 - side, other, j)) return true;
    if (near.contains(j) &&
        (statistics.vocabulary().restrictions[1 - side].has(key) ||
         share_of_links(statistics, 1 - side, other.tokens[j].word, own.tokens[at].word,
                        is_counted) >= kLeastShareIfCounterpart))
      return true;
  }
  return false;
}

}  // namespace

std::optional<Fault> find_lone_restriction(const Statistics& statistics, const SegmentPair& pair,
                                           const Coverage& coverage, bool is_counted) {
  for (const Side side : {kSource, kTarget}) {
    // "Not ... until" and "ne ... que" restrict too.
    if (has_spare_negation(coverage, 1 - side)) continue;
    const Segment& text = side_of(pair, side);
    for (int at = 0; at < text.size(); ++at) {
      // "Not only" says "also".
      if (is_firm(statistics, side, text, at) && stands_alone(text, at) &&
          !(at > 0 && coverage[side][at - 1].is_negation) &&
          !is_put_freely(statistics, side, text.tokens[at].word) &&
          knows_counterpart(statistics, side, text.tokens[at].word) &&
          !has_counterpart(statistics, pair, side, at, is_counted))
        return fault_at(FaultKind::kRestriction, pair, side, {at, at + 1},
                        side == kSource ? kConfidenceOfLost : kConfidenceOfAdded);
    }
  }
  return std::nullopt;
}

}  // namespace paramatch::learning
