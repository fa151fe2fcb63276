#include "learning/repair/unrepaired.h"

#include <algorithm>
#include <bit>

#include "learning/repair/layout.h"

namespace paramatch::learning {
namespace {

// The target's tokens from the first to the last that are linked to a difference.
std::optional<Range> translation_of_difference(const Comparison& comparison, int difference) {
  std::optional<Range> found;
  for (int j = 0; j < length(comparison.words); ++j) {
    if (comparison.words[j].difference == difference)
      found = Range{found ? found->begin : j, j + 1};
  }
  return found;
}

}  // namespace

std::vector<Unrepaired> unrepaired_in(const Query& query, const Comparison& comparison,
                                      const std::vector<Change>& changes) {
  const Segment& target = comparison.pair.target;
  std::vector<Unrepaired> left;
  const auto leave = [&](int d, std::optional<Range> place) {
    const auto add = [&](const std::vector<int>& status, Range tokens) {
      for (int at = tokens.begin; at < tokens.end; ++at) {
        if (status[at] < 0 || std::ranges::count(left, status[at], &Unrepaired::difference))
          continue;
        left.push_back(
            {status[at], place ? std::optional(target.characters_of(*place)) : std::nullopt});
      }
    };
    add(comparison.stored_status, comparison.differences[d].stored);
    add(comparison.query_status, comparison.differences[d].query);
  };
  DifferenceSet mended = 0;
  for (const Change& change : changes) {
    if (change.accepted) mended |= change.differences & ~change.incomplete;
  }
  std::optional<std::vector<Anchor>> anchors;
  for (int d = 0; d < length(comparison.differences); ++d) {
    if (mended & only(d)) continue;
    std::optional<Range> place = translation_of_difference(comparison, d);
    if (!place && comparison.pair.aligned && query.statistics.trained()) {
      if (!anchors) anchors = lay_out(query, comparison);
      const int before = std::ranges::find(*anchors, d, &Anchor::difference)->before;
      place = Range{before, before};
    }
    leave(d, place);
  }
  for (const Change& change : changes) {
    for (const Hunk& hunk : change.hunks) {
      if (const std::optional<int> j = hunk.disagreeing)
        leave(std::countr_zero(hunk.differences), Range{*j, *j + 1});
    }
  }
  return left;
}

}  // namespace paramatch::learning
