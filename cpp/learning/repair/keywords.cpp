#include "learning/repair/keywords.h"

namespace paramatch::learning {
namespace {

constexpr int kShortestKeyword = 3;  // "US" may well become an adjective
constexpr float kChanceIfLeftAlone = 0.1F;
constexpr uint32_t kFewestOfCommonWord = 20;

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

// "ZÄHLENWENN" is the target's own. "DÉCALAGE" is a common word, for one that is often left alone.
bool is_own_keyword(const OutputWord& word, const Query& query) {
  const Statistics& statistics = query.statistics;
  const WordId source = query.segment.tokens[word.source.begin].word;
  return word.casing == Casing::kUpper &&
         (word.word == source || statistics.chances(source, source).forward < kChanceIfLeftAlone ||
          statistics.casings[word.word] == Casing::kUpper ||
          statistics.target_counts[word.word] < kFewestOfCommonWord);
}

}  // namespace

void keep_keywords(Hunk& hunk, const Query& query, const Comparison& comparison) {
  for (OutputWord& word : hunk.words) {
    const Range source = word.source;
    if (source.size() != 1 || word.is_term || word.is_mark ||
        !may_be_keyword(query.segment, source.begin) || !replaces_keyword(source.begin, comparison))
      continue;
    if (query.statistics.is_omissible(kTarget, word.word) || is_own_keyword(word, query)) continue;
    hunk.sure = false;
    if (std::ranges::count(hunk.words, source, &OutputWord::source) > 1) continue;
    word = OutputWord::of(query.segment, source.begin);
    word.source = source;
  }
}

}  // namespace paramatch::learning
