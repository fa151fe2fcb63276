#include "learning/ranking/ranker.h"

namespace paramatch::learning {
namespace {

constexpr float kLeastGainIfForced = 1, kMostRiskIfForced = 0.05F;

}  // namespace

size_t best_of(const std::vector<Prediction>& predictions, float risk_cost) {
  const auto utility = [&](const Prediction& prediction) { return prediction.utility(risk_cost); };
  return std::ranges::max_element(predictions, {}, utility) - predictions.begin();
}

std::vector<Prediction> Ranker::predict(const Consensus& consensus,
                                        const std::vector<Candidate>& candidates, Half half) const {
  std::vector<Prediction> all;
  for (const Row& row : candidate_features(consensus, candidates)) {
    const bool unchanged =
        candidates[all.size()].words == consensus.hypotheses[consensus.plain].stored;
    all.push_back(unchanged ? Prediction{0, 0}
                            : Prediction{gain.predict(row, half), risk.predict(row, half)});
  }
  // The forests overrate the risk of a forced change, which a translator sometimes overlooks. It
  // must not lose its place to a more distant match that leaves the old meaning.
  const Hypothesis& plain = consensus.hypotheses[consensus.plain];
  if (plain.is_forced()) {
    const Prediction predicted = all[consensus.plain];
    all[consensus.plain] = {std::max(predicted.gain, kLeastGainIfForced),
                            std::min(predicted.risk, kMostRiskIfForced)};
  }
  return all;
}

std::vector<float> Ranker::expected_edits(Consensus& consensus, bool may_withdraw) const {
  const std::vector<Candidate> candidates = candidates_of(consensus);
  std::vector<Prediction> predictions = predict(consensus, candidates);
  const size_t best = best_of(predictions, risk_cost);
  if (const Candidate& first = candidates[best]; may_withdraw) {
    for (Change& change : consensus.hypotheses[first.match].changes)
      change.accepted = first.makes(change);
    predictions[first.match] = predictions[best];
  }
  const float plain = std::max(plain_edits.predict(plain_match_features(consensus), Half::kBoth),
                               predictions[best].utility(risk_cost));
  std::vector<float> edits;
  for (size_t match = 0; match < consensus.hypotheses.size(); ++match) {
    edits.push_back(plain - predictions[match].utility(risk_cost));
  }
  return edits;
}

}  // namespace paramatch::learning
