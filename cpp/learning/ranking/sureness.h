// Decides which of the words that a suggestion changes are sure, hunk by hunk.
#pragma once

#include "learning/boosting/cross_fit.h"
#include "learning/ranking/consensus.h"

namespace paramatch::learning {

// The pairs of neighbouring words that a hunk brings into its match's best path. A wrong ending or
// a word out of place spoils them, though it may cost no more edits than the old words did.
class NewPairs {
 public:
  NewPairs(const Sequence& with_hunk, const Sequence& without_hunk);

  // The share of them that a translation has.
  float share_in(const Sequence& translation) const;

 private:
  std::vector<uint64_t> pairs_;
};

// `undone` is the best path without the hunk.
Row hunk_features(const Consensus& consensus, int match, const Change& change, const Hunk& hunk,
                  const Sequence& undone);

struct SurenessModel {
  CrossFitForest risk;      // that undoing the hunk saves edits
  CrossFitForest fidelity;  // the share of its new pairs that the translator will write

  // Sets `sure` in the hunks of one match's accepted changes, and reads no other's.
  void mark(Consensus& consensus, int match, Query& query, const Comparison& comparison) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(risk, fidelity);
  }

 private:
  // Sets `sure`, and says how far the hunk could be trusted unread, from 0 to 1.
  float judge(const Consensus& consensus, int match, const Change& change, Hunk& hunk, Query& query,
              const Comparison& comparison) const;
};

}  // namespace paramatch::learning
