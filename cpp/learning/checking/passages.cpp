#include "learning/checking/passages.h"

#include <map>

namespace paramatch::learning {
namespace {

constexpr int kFewestTokensOfSentence = 2;
constexpr size_t kLongestInitials = 2;
constexpr int kFewestWordsIfOther = 3;
constexpr float kMostRenderedIfOther = 0.2F, kConfidenceOfOther = 0.55F;

std::vector<Range> sentences_of(const Segment& text) {
  std::vector<Range> sentences{{0, text.size()}};
  for (int at = 1; at < text.size(); ++at) {
    // The stop of "M." or "inkl." ends none.
    const bool is_abbreviation = at - sentences.back().begin <= kFewestTokensOfSentence ||
                                 (text.spelling(at - 2).size() <= kLongestInitials &&
                                  text.parts[at - 2].casing == Casing::kTitle);
    if (!text.may_open_sentence(at) || is_abbreviation) continue;
    sentences.back().end = at;
    sentences.push_back({at, text.size()});
  }
  return sentences;
}

std::vector<Range> asides_of(const Segment& text) {
  std::vector<Range> asides;
  for (int at = 0, opening = -1; at < text.size(); ++at) {
    if (among(text.spelling(at)[0], U"(（")) opening = at;
    if (among(text.spelling(at)[0], U")）") && opening >= 0)
      asides.push_back({std::exchange(opening, -1), at + 1});
  }
  return asides;
}

// The items of a list too.
std::vector<Range> clauses_of(const Segment& text) {
  std::vector<Range> clauses{{0, text.size()}};
  for (int at = 1; at < text.size(); ++at) {
    if (!among(text.spelling(at - 1)[0], U",;:，；：、") && !text.may_open_sentence(at)) continue;
    clauses.back().end = at;
    clauses.push_back({at, text.size()});
  }
  return clauses;
}

// A kind of passage, and when one is reported.
struct PassageKind {
  std::vector<Range> (*cut)(const Segment&);
  bool may_be_added;  // freely, as a translator's gloss in brackets is
  int fewest_words;
  float most_rendered;   // of those
  float least_surplus;   // of its side's length over the other's, as a share of its own length
  float least_surprise;  // of its words together
  float confidence;
};

// Translators move commas far more freely than they do full stops.
constexpr PassageKind kPassageKinds[] = {{sentences_of, false, 2, 0.35F, 0.35F, 0, 0.7F},
                                         {asides_of, true, 2, 0.35F, 0.35F, 0, 0.6F},
                                         {clauses_of, true, 1, 0.25F, 0.6F, 2, 0.5F}};

// By the stems of a side: how many more counterparts the other side has for each than it needs.
std::map<Hash, int> spare_counterparts(const Segment& text, const Coverage& coverage, int side) {
  std::map<Hash, int> spare;
  int last = -1;
  for (const CoveredWord& word : coverage[1 - side]) {
    // The letters of one word have one partner.
    if (word.partner >= 0 && word.partner != last) ++spare[text.parts[word.partner].stem];
    last = word.partner;
  }
  for (const Subword& part : text.parts) --spare[part.stem];
  return spare;
}

struct Rendering {
  int words = 0, rendered = 0;
  float surprise = 0;
};

// A word is rendered if a counterpart is left for it, once the rest of its side has theirs.
Rendering rendering_of(const Segment& text, Range passage, const std::vector<CoveredWord>& words,
                       const std::map<Hash, int>& spare) {
  Rendering rendering;
  std::map<Hash, int> lacking;
  for (int at = passage.begin; at < passage.end; ++at) {
    const Subword& part = text.parts[at];
    if (!part.is_value() && !words[at].is_content) continue;
    ++rendering.words, rendering.surprise += words[at].surprise;
    rendering.rendered += part.is_value() ? text.tokens[at].value_id != 0
                                          : spare.at(part.stem) + lacking[part.stem]++ >= 0;
  }
  return rendering;
}

std::optional<Fault> find_lone(const PassageKind& kind, const Statistics& statistics,
                               const SegmentPair& pair, const Coverage& coverage) {
  const std::vector<Range> passages[] = {kind.cut(pair.source), kind.cut(pair.target)};
  if (passages[kSource].size() == passages[kTarget].size()) return std::nullopt;
  const Side side = passages[kSource].size() > passages[kTarget].size() ? kSource : kTarget;
  if (side == kTarget && kind.may_be_added) return std::nullopt;
  const Segment &own = side_of(pair, side), &other = side_of(pair, 1 - side);
  const float surplus =
      statistics.lengths.of(own, side) - statistics.lengths.of(other, Side(1 - side));
  const std::map<Hash, int> spare = spare_counterparts(own, coverage, side);
  std::optional<Range> worst;
  float least = kind.most_rendered;
  for (const Range passage : passages[side]) {
    if (surplus < kind.least_surplus * statistics.lengths.of(own, passage, side)) continue;
    const auto [words, rendered, surprise] = rendering_of(own, passage, coverage[side], spare);
    if (words < kind.fewest_words || surprise < kind.least_surprise) continue;
    const float share = static_cast<float>(rendered) / static_cast<float>(words);
    if (share <= least) least = share, worst = passage;
  }
  if (!worst) return std::nullopt;
  return fault_at(side == kSource ? FaultKind::kOmission : FaultKind::kAddition, pair, side, *worst,
                  kind.confidence);
}

// Both sides have as many sentences, and two at one place have next to nothing in common.
std::optional<Fault> find_other_sentence(const SegmentPair& pair, const Coverage& coverage) {
  const std::vector<Range> sentences[] = {sentences_of(pair.source), sentences_of(pair.target)};
  if (sentences[kSource].size() != sentences[kTarget].size() || sentences[kSource].size() < 2)
    return std::nullopt;
  const std::map<Hash, int> spare[] = {spare_counterparts(pair.source, coverage, kSource),
                                       spare_counterparts(pair.target, coverage, kTarget)};
  for (size_t k = 0; k < sentences[kSource].size(); ++k) {
    const auto is_lone = [&](Side side) {
      const Rendering own =
          rendering_of(side_of(pair, side), sentences[side][k], coverage[side], spare[side]);
      return own.words >= kFewestWordsIfOther &&
             static_cast<float>(own.rendered) <=
                 kMostRenderedIfOther * static_cast<float>(own.words);
    };
    if (!is_lone(kSource) || !is_lone(kTarget)) continue;
    return Fault{FaultKind::kUnrelated,
                 {pair.source.characters_of(sentences[kSource][k]),
                  pair.target.characters_of(sentences[kTarget][k])},
                 kConfidenceOfOther};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Fault> find_lone_passage(const Statistics& statistics, const SegmentPair& pair,
                                       const Coverage& coverage) {
  for (const PassageKind& kind : kPassageKinds) {
    if (const auto fault = find_lone(kind, statistics, pair, coverage)) return fault;
  }
  return find_other_sentence(pair, coverage);
}

}  // namespace paramatch::learning
