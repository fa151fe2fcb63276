#include "learning/repair/keywords.h"

namespace paramatch::learning {
namespace {

constexpr int kShortestKeyword = 3;  // "US" may well become an adjective

bool may_be_keyword(const Segment& text, int at) {
  return text.parts[at].kind == Kind::kWord && text.parts[at].casing == Casing::kUpper &&
         length(text.spelling(at)) >= kShortestKeyword;
}

bool replaces_keyword(int at, const Comparison& comparison) {
  const auto& [source, target, aligned] = comparison.pair;
  for (const Difference& difference : comparison.differences) {
    if (!difference.query.contains(at)) continue;
    for (int i = difference.stored.begin; i < difference.stored.end; ++i) {
      for (int j = 0; may_be_keyword(source, i) && j < target.size(); ++j) {
        if (target.spelling(j) == source.spelling(i)) return true;
      }
    }
  }
  return false;
}

}  // namespace

void keep_keywords(Hunk& hunk, const Query& query, const Comparison& comparison) {
  for (OutputWord& word : hunk.words) {
    const Range source = word.source;
    if (source.size() != 1 || word.is_term || word.is_mark || word.casing == Casing::kUpper ||
        !may_be_keyword(query.segment, source.begin) || !replaces_keyword(source.begin, comparison))
      continue;
    if (query.statistics.is_omissible(kTarget, word.word)) continue;
    hunk.sure = false;
    if (std::ranges::count(hunk.words, source, &OutputWord::source) > 1) continue;
    word = OutputWord::of(query.segment, source.begin);
    word.source = source;
  }
}

}  // namespace paramatch::learning
