#include "learning/checking/permissions.h"

namespace paramatch::learning {
namespace {

constexpr float kLeastSurprise = 1.2F;
constexpr int kReachOfDuty = 6;  // tokens

// Whether a word such as "peut" stands about where the other side has "shall".
bool stands_for_a_duty(const Statistics& statistics, const SegmentPair& pair, Side side, int at,
                       const AreOpposed& are_opposed) {
  const Vocabulary& vocabulary = statistics.vocabulary();
  const Segment &own = side_of(pair, side), &other = side_of(pair, 1 - side);
  const WordId usual = statistics.usual_counterpart(side, own.tokens[at].word);
  if (!vocabulary.permits(1 - side, usual)) return false;
  const Text meant(vocabulary.spelling(usual));
  for (auto [k, end] = around(other.tokens, at * other.size() / own.size(), kReachOfDuty); k < end;
       ++k) {
    if (are_opposed(1 - side, Text(other.spelling(k)), meant)) return true;
  }
  return false;
}

}  // namespace

std::optional<Fault> find_lone_permission(const Statistics& statistics, const SegmentPair& pair,
                                          const Coverage& coverage, const AreOpposed& are_opposed) {
  for (const Side side : {kSource, kTarget}) {
    const Segment& text = side_of(pair, side);
    for (int at = 0; at < text.size(); ++at) {
      const float surprise = coverage[side][at].surprise;
      // "Ne peut pas" forbids, as "shall not" does.
      if (surprise < kLeastSurprise || is_near_negation(coverage, side, at)) continue;
      if (statistics.vocabulary().permits(side, text.tokens[at].word) ||
          stands_for_a_duty(statistics, pair, side, at, are_opposed))
        return fault_at(FaultKind::kPermission, pair, side, {at, at + 1},
                        confidence_of(surprise, kLeastSurprise));
    }
  }
  return std::nullopt;
}

}  // namespace paramatch::learning
