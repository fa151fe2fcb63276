// The spaces among a suggestion's new words, and between them and the stored ones.
#pragma once

#include "learning/repair/query.h"

namespace paramatch::learning {

class Spacer {
 public:
  Spacer(const Query& query, const Segment& target)
      : query_(query.segment), target_(target), vocabulary_(query.statistics.vocabulary()) {}

  Gap gap_between(const OutputWord& left, const OutputWord& right) const;
  // The gap at one edge of a hunk, where `old` stood and `now` stands. `kept` is its neighbour.
  Text edge(TextView between, std::optional<OutputWord> old, const OutputWord& now,
            const OutputWord& kept, bool left) const;

 private:
  Gap likeliest_gap(const OutputWord& left, const OutputWord& right) const;

  const Segment &query_, &target_;
  const Vocabulary& vocabulary_;
};

}  // namespace paramatch::learning
