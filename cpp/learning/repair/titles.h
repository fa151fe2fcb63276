// Whether the new words of one hunk have capitals, where they open no sentence.
#pragma once

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

class Titles {
 public:
  Titles(const Query& query, const Comparison& comparison, const Hunk& hunk);

  // Whether the hunk replaces the first word of a title with that of another.
  bool replaces_one() const;
  // Whether a new word starts one, if it stands after a colon or a dash.
  bool follow_marks() const;
  // Whether the target's first word, which now follows the hunk, keeps its capital, as the source's
  // does.
  bool keeps_first_capital(int j, int i) const;
  Casing casing_of(const OutputWord& output, WordPlace place) const;

 private:
  bool query_opens_one() const;
  bool rest_opens_one() const;
  bool is_likely(float capital) const;
  Casing casing_by_place(const OutputWord& output, WordPlace place) const;

  const Statistics& statistics_;
  const Segment& query_;
  const SegmentPair& pair_;
  const Comparison& comparison_;
  const Hunk& hunk_;
  float leaning_;  // of the stored target to capitals, as a logarithm of odds
};

}  // namespace paramatch::learning
