#include "learning/repair/layout.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

// Next to the translation of one of the neighbouring words.
int place_between_neighbours(const Query& query, const Comparison& comparison, Difference span) {
  const Segment &source = comparison.pair.source, &text = query.segment;
  int left = span.stored.begin - 1, right = span.stored.end;
  while (left >= 0 && !source.tokens[left].linked()) --left;
  while (right < source.size() && !source.tokens[right].linked()) ++right;
  int after_left = left < 0 ? 0 : source.tokens[left].last + 1;
  const int before_right =
      right == source.size() ? comparison.pair.target.size() : source.tokens[right].first;
  if (span.query.end == text.size()) return before_right;
  const auto is_mark = [&](int at) { return text.parts[at].kind == Kind::kPunctuation; };
  // A closing mark follows all that precedes it, in whatever order the target has that. Before
  // another mark, the words without a link are among those.
  if (span.query.size() && is_mark(span.query.begin) &&
      text.parts[span.query.begin].gap == Gap::kNone) {
    const bool ends_clause = right == span.stored.end && is_mark(span.query.end);
    for (int j = after_left; j < before_right; ++j) {
      const CorpusToken& token = comparison.pair.target.tokens[j];
      if (token.linked() ? token.last < span.stored.begin : ends_clause) after_left = j + 1;
    }
  }
  if (span.query.begin == 0 || (before_right >= after_left && before_right - after_left <= 3)) {
    return after_left;
  }
  // Words cling to a neighbour rather than to a punctuation mark, and by default to the next.
  return is_mark(span.query.end) && !is_mark(span.query.begin - 1) ? after_left : before_right;
}

// For each target word of this difference, where its run of such words starts; else -1.
std::vector<int> run_starts(const Comparison& comparison, int difference) {
  std::vector<int> starts(comparison.words.size(), -1);
  for (int j = 0, start = -1; j < length(starts); ++j) {
    if (comparison.words[j].difference == difference) {
      starts[j] = start = start < 0 ? j : start;
    } else if (comparison.pair.target.tokens[j].linked()) {
      start = -1;
    }
  }
  return starts;
}

}  // namespace

std::vector<Anchor> lay_out(const Query& query, const Comparison& comparison) {
  std::vector<Anchor> anchors;
  const Segment& source = comparison.pair.source;
  for (int d = 0; d < length(comparison.differences); ++d) {
    const Difference span = comparison.differences[d];
    const std::vector<int> starts = run_starts(comparison, d);
    std::vector<int> places;  // of the stored words that have a translation, in their order
    for (int i = span.stored.begin; i < span.stored.end; ++i) {
      const CorpusToken& token = source.tokens[i];
      if (!token.linked()) continue;
      // Of two parts of a translation the longer counts, unless that is a verb's particle.
      const Segment& target = comparison.pair.target;
      const bool later = !query.statistics.particles[target.tokens[token.first].word].takes(
                             target.tokens[token.last].word) &&
                         target.spelling(token.last).size() > target.spelling(token.first).size();
      const int start = starts[later ? token.last : token.first];
      if (start >= 0) places.push_back(start);
    }
    if (places.empty()) places.push_back(place_between_neighbours(query, comparison, span));
    if (!span.query.size()) anchors.push_back({places[0], -1, d});
    for (int k = 0; k < span.query.size(); ++k) {
      const int share = (2 * k + 1) * length(places) / (2 * span.query.size());
      anchors.push_back({places[share], span.query.begin + k, d});
    }
  }
  if (comparison.keeps_final_mark(query.segment)) {
    for (Anchor& anchor : anchors)
      anchor.before = std::min(anchor.before, comparison.pair.target.size() - 1);
  }
  std::stable_sort(anchors.begin(), anchors.end(),
                   [](const Anchor& a, const Anchor& b) { return a.before < b.before; });
  return anchors;
}

}  // namespace paramatch::learning
