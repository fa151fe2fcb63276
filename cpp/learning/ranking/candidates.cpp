#include "learning/ranking/candidates.h"

#include "distance/edit_distance.h"

namespace paramatch::learning {
namespace {

constexpr float kLowRisk = 0.15F, kLeastRisk = 0.025F;

struct CandidateFeatures {
  FeatureValue estimate, below_best_gain, own_gain, others_gain, plain_gain, share_harmed,
      gain_per_edit, moved, moved_in_vain, expected_edits, is_plain, policy, from_repaired_plain,
      from_best_path, from_stored, plain_values_carried, changes_gain, changes_risk, changes_made,
      risk_per_gain, plain_changes_gain, similarity, similarity_over_plain, score_below_best,
      score_over_plain, score_per_word, share, matches, query_size, length_ratio, longer_than_plain,
      longer_than_repaired_plain, source_longer, changes, differing, differing_over_plain,
      removed_over_plain, not_rendered, not_rendered_over_plain, kept_unlinked,
      kept_unlinked_over_plain, fluency, fluency_over_plain, unseen_pairs, unseen_pairs_over_plain,
      class_fluency_over_plain, forward_by_relevance, untranslated, pairs_in_matches,
      broken_particles, reworded;
};

struct PlainMatchFeatures {
  FeatureValue estimate, own_edits, others_edits, similarity, target_size, query_size, differing,
      removed, fluency, kept_unlinked, not_rendered;
};

struct ChangesMade {
  float gain = 0, risk = 0, count = 0;
};

ChangesMade made_by(const Consensus& consensus, const Candidate& candidate) {
  ChangesMade sum;
  for (const Change& change : consensus.hypotheses[candidate.match].changes) {
    if (candidate.makes(change))
      sum = {sum.gain + change.gain, sum.risk + change.risk, sum.count + 1};
  }
  return sum;
}

}  // namespace

bool Candidate::makes(const Change& change) const {
  if (policy == Policy::kAll || change.required) return change.accepted;
  return change.accepted && change.risk < (policy == Policy::kLowRisk ? kLowRisk : kLeastRisk);
}

std::vector<Candidate> candidates_of(const Consensus& consensus) {
  std::vector<Candidate> all;
  const auto add = [&](int match, Candidate::Policy policy) {
    Candidate candidate{match, policy};
    candidate.words = consensus.hypotheses[match].with(
        [&](const Change& change, const Hunk&) { return candidate.makes(change); });
    const auto repeats = [&](const Candidate& other) {
      return other.match == match && other.words == candidate.words;
    };
    if (std::ranges::none_of(all, repeats)) all.push_back(std::move(candidate));
  };
  for (int match = 0; match < length(consensus.hypotheses); ++match)
    add(match, Candidate::Policy::kAll);
  add(consensus.plain, Candidate::Policy::kFewest);
  add(consensus.plain, Candidate::Policy::kLowRisk);
  add(consensus.favourite(), Candidate::Policy::kLowRisk);
  return all;
}

std::vector<Row> candidate_features(const Consensus& consensus,
                                    const std::vector<Candidate>& candidates) {
  const int plain = consensus.plain;
  const Hypothesis& base = consensus.hypotheses[plain];
  const Sequence& repaired_plain = candidates[plain].words;
  const BySample plain_distances = consensus.distances(base.stored);
  std::vector<BySample> distances;
  float best_gain = -1e9F;
  for (const Candidate& candidate : candidates) {
    distances.push_back(consensus.distances(candidate.words));
    best_gain = std::max(best_gain, consensus.means(plain_distances - distances.back(), plain).all);
  }
  std::vector<Row> rows;
  for (size_t k = 0; k < candidates.size(); ++k) {
    const Candidate& candidate = candidates[k];
    const int match = candidate.match;
    const Sequence& words = candidate.words;
    const Hypothesis& hypothesis = consensus.hypotheses[match];
    const Features& own = hypothesis.features;
    const auto over_plain = [&](Feature feature) { return own[feature] - base.features[feature]; };
    const ChangesMade made = made_by(consensus, candidate);
    const BySample gains = plain_distances - distances[k];
    const Means gain = consensus.means(gains, match);
    const auto moved = static_cast<float>(edit_distance(words, base.stored));
    const auto size = static_cast<float>(words.size() + 1);
    rows.push_back(row_of(CandidateFeatures{
        .estimate = 0.6F * gain.all,
        .below_best_gain = gain.all - best_gain,
        .own_gain = gain.own,
        .others_gain = gain.others,
        .plain_gain = consensus.means(gains, plain).own,
        .share_harmed = consensus.means(gains.negatives(), match).all,
        .gain_per_edit = gain.all / (moved + 0.1F),
        .moved = moved,
        .moved_in_vain = moved - gain.all,
        .expected_edits = consensus.means(distances[k], match).all,
        .is_plain = match == plain,
        .policy = static_cast<int>(candidate.policy),
        .from_repaired_plain = edit_distance(words, repaired_plain),
        .from_best_path = edit_distance(words, hypothesis.samples[0]),
        .from_stored = edit_distance(words, hypothesis.stored),
        .plain_values_carried = edit_distance(base.carried, base.stored),
        .changes_gain = made.gain,
        .changes_risk = made.risk,
        .changes_made = made.count,
        .risk_per_gain = made.risk / (made.gain + 1),
        .plain_changes_gain = made_by(consensus, candidates[plain]).gain,
        .similarity = hypothesis.similarity,
        .similarity_over_plain = hypothesis.similarity - base.similarity,
        .score_below_best = hypothesis.score - consensus.hypotheses[consensus.favourite()].score,
        .score_over_plain = hypothesis.score - base.score,
        .score_per_word = hypothesis.score / size,
        .share = consensus.share(match),
        .matches = consensus.hypotheses.size(),
        .query_size = hypothesis.query_size,
        .length_ratio = size / static_cast<float>(hypothesis.query_size + 1),
        .longer_than_plain = length(words) - length(base.stored),
        .longer_than_repaired_plain = length(words) - length(repaired_plain),
        .source_longer = hypothesis.source_size - hypothesis.query_size,
        .changes = hypothesis.changes.size(),
        .differing = own[kDiffering],
        .differing_over_plain = over_plain(kDiffering),
        .removed_over_plain = over_plain(kRemoved),
        .not_rendered = own[kNotRendered],
        .not_rendered_over_plain = over_plain(kNotRendered),
        .kept_unlinked = own[kKeptUnlinkedRarity],
        .kept_unlinked_over_plain = over_plain(kKeptUnlinkedRarity),
        .fluency = own[kLanguage] / size,
        .fluency_over_plain = over_plain(kLanguage),
        .unseen_pairs = own[kUnseenPair],
        .unseen_pairs_over_plain = over_plain(kUnseenPair),
        .class_fluency_over_plain = over_plain(kClassLanguage),
        .forward_by_relevance = own[kForwardByRelevance],
        .untranslated = own[kSkippedRarity] + own[kCopiedWord],
        .pairs_in_matches = own[kPairInMatches] / size,
        .broken_particles = own[kParticleMissing] + own[kParticleWithoutVerb],
        .reworded = own[kReplaced] + own[kDroppedUnchanged] + own[kOtherForm],
    }));
  }
  return rows;
}

Row plain_match_features(const Consensus& consensus) {
  const Hypothesis& base = consensus.hypotheses[consensus.plain];
  const Means edits = consensus.means(consensus.distances(base.stored), consensus.plain);
  return row_of(PlainMatchFeatures{
      .estimate = edits.all,
      .own_edits = edits.own,
      .others_edits = edits.others,
      .similarity = base.similarity,
      .target_size = base.stored.size(),
      .query_size = base.query_size,
      .differing = base.features[kDiffering],
      .removed = base.features[kRemoved],
      .fluency = base.features[kLanguage],
      .kept_unlinked = base.features[kKeptUnlinked],
      .not_rendered = base.features[kNotRendered],
  });
}

}  // namespace paramatch::learning
