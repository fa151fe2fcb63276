#include "learning/checking/units.h"

namespace paramatch::learning {
namespace {

constexpr int kReachOfUnit = 3;  // tokens from its number, as in "5 and 10 %"
constexpr float kLeastChanceIfSpelled = 0.05F;

// The unit beside the number at `at`, or -1.
int unit_of(const Segment& segment, int at) {
  if (at + 1 < segment.size() && segment.parts[at + 1].unit) return at + 1;
  const bool leads = at > 0 && segment.parts[at - 1].unit;
  return leads && (at == 1 || !segment.parts[at - 2].is_value()) ? at - 1 : -1;
}

Range with_unit(const Segment& segment, int at) {
  const int unit = unit_of(segment, at) < 0 ? at : unit_of(segment, at);
  return segment.characters_of({std::min(at, unit), std::max(at, unit) + 1});
}

// Whether the other side's `number` has this side's `unit`: its own, one that it shares with the
// next, or a word that may be the unit, as "pour cent" is "%".
bool may_have_unit(const Statistics& statistics, const SegmentPair& pair, const Coverage& coverage,
                   int side, int unit, int number) {
  const Segment &own = side_of(pair, side), &other = side_of(pair, 1 - side);
  const auto is_same = [&](int k) {
    return same_value(other.parts[k], own.parts[unit]) || other.parts[k].key == own.parts[unit].key;
  };
  if (const int theirs = unit_of(other, number); theirs >= 0) return is_same(theirs);
  for (auto [k, end] = around(other.tokens, number, kReachOfUnit); k < end; ++k) {
    if (is_same(k)) return true;
    if (other.parts[k].is_value()) continue;
    const bool is_unexplained = coverage[side].empty() || is_uncovered_word(coverage, 1 - side, k);
    const WordId words[2] = {own.tokens[unit].word, other.tokens[k].word};
    const LexicalChances chances = statistics.chances(words[side], words[1 - side]);
    if ((k > number && is_unexplained) ||
        (chances.count >= 0.5F && chances.either_way() >= kLeastChanceIfSpelled))
      return true;
  }
  return false;
}

}  // namespace

TextView spelling_with_unit(const Segment& segment, int at) {
  const Range characters = with_unit(segment, at);
  return TextView(segment.text).substr(characters.begin, characters.size());
}

void find_other_units(const Statistics& statistics, const SegmentPair& pair,
                      const Coverage& coverage, std::vector<Fault>& out) {
  for (const int side : {kSource, kTarget}) {
    const Segment &own = side_of(pair, side), &other = side_of(pair, 1 - side);
    for (int at = 0; at < own.size(); ++at) {
      const int unit = own.parts[at].kind == Kind::kNumber ? unit_of(own, at) : -1;
      std::vector<int> equal;
      for (int k = 0; k < other.size() && unit >= 0; ++k) {
        if (same_value(own.parts[at], other.parts[k])) equal.push_back(k);
      }
      const auto has_it = [&](int k) {
        return spelling_with_unit(own, at) == other.spelling(k) ||
               may_have_unit(statistics, pair, coverage, side, unit, k);
      };
      if (equal.empty() || std::ranges::any_of(equal, has_it)) continue;
      const int rival = std::ranges::max(equal, {}, [&](int k) { return unit_of(other, k) >= 0; });
      Fault fault{FaultKind::kValue};
      fault.spans[side] = with_unit(own, at), fault.spans[1 - side] = with_unit(other, rival);
      if (!std::ranges::count(out, fault.spans, &Fault::spans)) out.push_back(fault);
    }
  }
}

}  // namespace paramatch::learning
