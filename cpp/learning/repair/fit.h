// Which words of a stored target may go, and how well a translation fits in their place.
#pragma once

#include "learning/repair/options.h"

namespace paramatch::learning {

class Fit {
 public:
  using Replaced = std::span<const int>;

  Fit(Query& query, const Comparison& comparison, const Options& options);

  // Of the query's token.
  bool differs(int at) const {
    return at >= 0 && at < length(difference_of_) && difference_of_[at] >= 0;
  }
  // Of the target's token: it must go; it must stay, in some form; it may go, at a cost.
  bool goes(int j) const;
  bool stays(int j) const;
  bool may_drop(int j, int distance) const;  // from the nearest change
  bool should_stay(int j) const;

  // Both judge a translation in the place of some tokens of the target.
  bool allows(Range phrase, const Translation& translation, Replaced replaced) const;
  void weigh(Option& option, Replaced replaced) const;
  bool allows_particle(WordId particle, const OutputWord& verb) const;

 private:
  bool is_usual_and_whole(Range phrase, const Translation& translation) const;
  bool keeps_unchanged_wording(const Translation& translation, Replaced replaced) const;
  bool keeps_old_meaning(const Translation& translation) const;
  bool changes_article_needlessly(const Translation& translation, Replaced replaced) const;
  bool is_ruled_out(const Translation& translation) const;
  bool is_half_a_negation(Range phrase, const Translation& translation) const;
  bool omits_negation(Range phrase, const Translation& translation) const;
  bool negates_without_cause(const Translation& translation, Replaced replaced) const;
  bool fills_a_gap(Range phrase, const Translation& translation, Replaced replaced) const;
  bool inflects_otherwise(const OutputWord& output, Replaced replaced) const;

  Query& query_;
  const Statistics& statistics_;
  const Comparison& comparison_;
  const Segment &source_, &target_;
  const Options& options_;  // those that are being built
  const bool changes_only_attributes_;
  std::vector<int> difference_of_;
  std::vector<int> differing_;  // the target's words that translate a difference
  std::vector<WordId> gone_;    // those of them that must go
};

}  // namespace paramatch::learning
