#include "learning/repair/stored_order.h"

namespace paramatch::learning {
namespace {

constexpr float kOddsOfStoredOrder = 10;
// "Le message de la feuille" is no "message sheet", however well it reads.
constexpr float kInversionOfLikeCompound = 0.999F;

// Where the stored source has the joint before the query's word at `at`, or 0 if that is not plain.
int stored_joint(int at, const Comparison& comparison) {
  for (const auto& [stored, query] : comparison.differences) {
    if (!stored.size() || !query.size() || at < query.begin || at > query.end) continue;
    if (at == query.end) return stored.end;
    if (at == query.begin || stored.size() == query.size()) return stored.begin + at - query.begin;
  }
  return 0;
}

}  // namespace

float inversion_before(int at, const Query& query, const Comparison& comparison) {
  const WordOrder& order = query.statistics.order;
  const Segment& source = comparison.pair.source;
  const WordId first = query.segment.tokens[at - 1].word, second = query.segment.tokens[at].word;
  const float usual = order.inversion(first, second);
  const int joint = stored_joint(at, comparison);
  if (joint == 0 || joint == source.size()) return usual;
  const CorpusToken &left = source.tokens[joint - 1], &right = source.tokens[joint];
  if (!left.linked() || !right.linked()) return usual;
  if (left.last < right.first) return usual / (usual + kOddsOfStoredOrder * (1 - usual));
  const bool is_like_compound =
      right.last < left.first && order.may_be_compound(left.word, right.word) &&
      order.may_be_compound(first, second) && !order.leads_its_noun(first);
  return is_like_compound ? kInversionOfLikeCompound : usual;
}

}  // namespace paramatch::learning
