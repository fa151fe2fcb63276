// What decides which changes are made and which match comes first.
#pragma once

#include "panel.h"
#include "trees.h"

namespace paramatch::learning {

// Two forests, each grown on half of the queries. Asking only the one that never saw a query gives
// later stages of training honest predictions.
class Committee {
 public:
  enum Voters { kFirst, kSecond, kBoth };

  Committee() = default;
  // With squared loss the forests correct the guess that is each row's first value.
  Committee(std::array<Examples, 2> halves, Forest::Loss loss, const Workers& workers);

  bool empty() const { return forests_[0].empty(); }
  float predict(const Row& row, Voters voters) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(forests_[0], forests_[1], loss_);
  }

 private:
  std::array<Forest, 2> forests_;
  Forest::Loss loss_ = Forest::kSquared;
};

struct Outlook {
  float gain;  // in edits, over the plain match's stored target
  float risk;  // the chance that it needs more edits than that

  float worth(float caution) const { return gain - caution * risk; }
};

struct Judges {
  Scores weights = usual_weights();
  Committee change_gain, change_risk, candidate_gain, candidate_risk, plain_edits;
  float caution = 3;  // the edits that it is worth not to make one suggestion worse

  void accept_changes(Panel& panel, Committee::Voters voters = Committee::kBoth) const;
  std::vector<Outlook> outlooks(const Panel& panel, const std::vector<Version>& candidates,
                                Committee::Voters voters = Committee::kBoth) const;

  template <class Archive>
  void fields(Archive& archive) {
    archive(weights, change_gain, change_risk, candidate_gain, candidate_risk, plain_edits,
            caution);
  }
};

}  // namespace paramatch::learning
