#include "learning/repair/stale_numbers.h"

#include "learning/concord/reading.h"

namespace paramatch::learning {
namespace {

// Of a form for a source word, whatever its neighbours.
constexpr float kMostChanceIfStale = 0.4F, kLeastDropIfStale = 2;

bool is_stale(int j, const Concord& concord, const Query& query, const Comparison& comparison) {
  const Segment &source = comparison.pair.source, &text = query.segment;
  const CorpusToken& token = comparison.pair.target.tokens[j];
  const auto chance_for = [&](const CorpusToken& from) {
    const Forms forms({token.word, from.word}, concord, query.statistics);
    return chances_of(forms.logits, forms.size)[0];
  };
  const Range instead = comparison.differences[comparison.words[j].difference].query;
  for (int at = instead.begin; at < instead.end; ++at) {
    if (same_lemma(source.spelling(token.first), text.spelling(at)) &&
        chance_for(text.tokens[at]) <
            std::min(kMostChanceIfStale,
                     chance_for(source.tokens[token.first]) / kLeastDropIfStale))
      return true;
  }
  return false;
}

}  // namespace

void mark_stale_numbers(std::vector<Change>& changes, const Concord& concord, const Query& query,
                        const Comparison& comparison) {
  const Segment& target = comparison.pair.target;
  for (int j = 0; j < target.size() && !concord.empty(); ++j) {
    const int difference = comparison.words[j].difference;
    if (difference < 0 || !query.statistics.is_content_word(kTarget, target.tokens[j].word) ||
        made_hunk_at(j, changes).second)
      continue;
    const auto change = std::ranges::find_if(changes, [&](const Change& one) {
      return one.accepted && (one.differences & ~one.incomplete & only(difference));
    });
    if (change != changes.end() && is_stale(j, concord, query, comparison))
      change->hunks[0].disagreeing = j;
  }
}

}  // namespace paramatch::learning
