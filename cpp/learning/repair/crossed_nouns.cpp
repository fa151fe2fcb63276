#include "learning/repair/crossed_nouns.h"

#include "learning/repair/stored_order.h"

namespace paramatch::learning {
namespace {

constexpr float kLeastInversion = 0.25F;
constexpr int kWidestJoint = 2;  // "de la"

struct SourcedWord {
  WordId word;
  Range source;
  Hunk* hunk;  // null if the word is a stored one
};

std::vector<SourcedWord> suggested_words(std::vector<Change>& changes,
                                         const Comparison& comparison) {
  std::vector<Hunk*> hunks;
  for (Change& change : changes) {
    for (Hunk& hunk : change.hunks) {
      if (change.accepted) hunks.push_back(&hunk);
    }
  }
  std::ranges::stable_sort(hunks, {}, &Hunk::target);
  std::vector<SourcedWord> words;
  int j = 0;
  const auto keep_until = [&](int end) {
    for (; j < end; ++j)
      words.push_back(
          {comparison.pair.target.tokens[j].word, comparison.kept_word(j).source, nullptr});
  };
  for (Hunk* hunk : hunks) {
    keep_until(hunk->target.begin);
    for (const OutputWord& word : hunk->words) words.push_back({word.word, word.source, hunk});
    j = hunk->target.end;
  }
  keep_until(comparison.pair.target.size());
  return words;
}

bool should_be_turned(int at, const Query& query, const Comparison& comparison) {
  const Statistics& statistics = query.statistics;
  const std::vector<CorpusToken>& text = query.segment.tokens;
  return (comparison.in_source[at - 1] < 0 || comparison.in_source[at] < 0) &&
         statistics.order.may_be_compound(text[at - 1].word, text[at].word) &&
         inversion_before(at, query, comparison) >= kLeastInversion &&
         !Collocation(statistics, text, {at - 1, at + 1}).is_seen();
}

}  // namespace

void doubt_crossed_nouns(std::vector<Change>& changes, const Query& query,
                         const Comparison& comparison) {
  const Statistics& statistics = query.statistics;
  const std::vector<SourcedWord> words = suggested_words(changes, comparison);
  for (int k = 0; k + 1 < length(words); ++k) {
    int next = k + 1;
    while (next + 1 < length(words) && next - k <= kWidestJoint &&
           statistics.is_very_common(words[next].word))
      ++next;
    const SourcedWord &left = words[k], &right = words[next];
    if (!left.source.size() || !right.source.size() || left.source.end != right.source.begin ||
        !(left.hunk || right.hunk) || !should_be_turned(right.source.begin, query, comparison))
      continue;
    for (Hunk* hunk : {left.hunk, right.hunk}) {
      if (hunk) hunk->sure = false;
    }
  }
}

}  // namespace paramatch::learning
