// The proposals of one query's matches, side by side. Each is weighed against what the others
// suggest, as in minimum Bayes risk decoding (Kumar and Byrne 2004).
#pragma once

#include "proposal.h"

namespace paramatch::learning {

using Row = std::vector<float>;

struct Version {
  enum Care { kAccepted, kSurest, kNone };  // the changes that it makes

  int match;
  Care care;
  Sequence words{};

  bool makes(const Change& change) const;
};

class Panel {
 public:
  // `plain` is the match that plain similarity puts first, which others have to beat.
  Panel(std::vector<Proposal> proposals, int plain);

  // What the confidence test knows of a change. The first value is a guess at its gain.
  Row change_row(int match, int change) const;

  // What may come first: each match with its accepted changes, in order, then more careful ones.
  std::vector<Version> candidates() const;
  // What the ranker knows of each. The first value is a guess at its gain over the plain match.
  std::vector<Row> candidate_rows(const std::vector<Version>& candidates) const;
  // The first value is a guess at the edits that the plain match's stored target needs.
  Row plain_row() const;

  std::vector<Proposal> proposals;
  int plain;

 private:
  struct Guess {
    Sequence words;
    std::vector<float> weights;  // that each match gives it, adding up to 1 for each
    float weight = 0;
  };

  std::vector<float> distances(const Sequence& words) const;
  // Means over the guesses of all matches, of one match, and of all the others.
  std::array<float, 3> means(const std::vector<float>& values, int match) const;

  std::vector<Guess> guesses_;
  std::vector<float> shares_;  // of each match in the weight of all guesses
  std::vector<std::vector<float>> best_distances_;
  float top_score_ = -1e9F;
};

}  // namespace paramatch::learning
