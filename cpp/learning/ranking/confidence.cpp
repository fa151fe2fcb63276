#include "learning/ranking/confidence.h"

#include <bit>

namespace paramatch::learning {
namespace {

// The least gain of a change: any, one with evidence, and one with a term of the user's.
constexpr float kLeastGain = 0.1F, kLeastGainWithEvidence = -0.3F, kLeastGainWithTerm = -1;

constexpr float kLogOfTwo = 0.69F, kLogOfMost = -0.5F;

struct ChangeFeatures {
  FeatureValue estimate, own_gain, others_gain, share_harmed, gain_per_word, stored_words,
      query_words, old_words, new_words, growth, unexplained_growth, hunks, values, changed,
      unchanged, removed_without_cause, stored_rarity, query_rarity, unlinked_rarity, least_forward,
      least_count, least_link_chance, incomplete, attested, decisive_words, old_wording_chance,
      necessary, unseen_edges, fluency_gain, fluency, forward, forward_by_relevance,
      lexical_forward, lexical_backward, relevance, phrases, seen_once, unseen_pairs, seen_triples,
      class_fluency, retranslated, replaced, skipped, copied_words, copied_names, other_forms,
      dropped_unchanged, jumps, inversion, added_particles, reused, guessed_from_stem, similarity,
      query_size, share, not_rendered, kept_unlinked, agreement, lost, changes, alone;
};

// For a memory too small to train the model: only what it has shown more than once, and agrees on.
bool is_plainly_right(const Change& change) {
  const Features& features = change.features;
  return change.has_evidence() && features[kSkipped] + features[kJumps] == 0 &&
         features[kPhrase] > 0 && change.least_count > kLogOfTwo &&
         change.least_forward > kLogOfMost;
}

}  // namespace

Row change_features(const Consensus& consensus, int match, const Change& change) {
  const Hypothesis& hypothesis = consensus.hypotheses[match];
  const BySample gains =
      consensus.distances(hypothesis.without(change)) - consensus.best_distances(match);
  const Means gain = consensus.means(gains, match);
  const Features& own = change.features;
  const auto per_word = [&](Feature feature) {
    return own[feature] / static_cast<float>(change.query_words + 1);
  };
  const auto sum_of = [&](auto figure) {
    float sum = 0;
    for (const Hunk& hunk : change.hunks) sum += static_cast<float>(hunk.evidence.*figure);
    return sum;
  };
  const int growth = change.new_words - change.old_words;
  return row_of(ChangeFeatures{
      .estimate = 0.5F * gain.all,
      .own_gain = gain.own,
      .others_gain = gain.others,
      .share_harmed = consensus.means(gains.negatives(), match).all,
      .gain_per_word =
          gain.all / static_cast<float>(std::max({change.old_words, change.new_words, 1})),
      .stored_words = change.stored_words,
      .query_words = change.query_words,
      .old_words = change.old_words,
      .new_words = change.new_words,
      .growth = growth,
      .unexplained_growth = growth - change.query_words + change.stored_words,
      .hunks = change.hunks.size(),
      .values = change.values,
      .changed = change.changed,
      .unchanged = change.unchanged,
      .removed_without_cause = static_cast<float>(change.old_words) - change.changed,
      .stored_rarity = change.stored_rarity,
      .query_rarity = change.query_rarity,
      .unlinked_rarity = change.unlinked_rarity,
      .least_forward = change.least_forward,
      .least_count = change.least_count,
      .least_link_chance = change.least_link_chance,
      .incomplete = std::popcount(change.incomplete),
      .attested = change.attested,
      .decisive_words = change.decisive_words,
      .old_wording_chance = change.old_wording_chance,
      .necessary = change.is_necessary(),
      .unseen_edges = change.unseen_pairs,
      .fluency_gain = change.new_fluency - change.old_fluency,
      .fluency =
          change.new_fluency / static_cast<float>(change.new_words + 1 + length(change.hunks)),
      .forward = per_word(kForward),
      .forward_by_relevance = per_word(kForwardByRelevance),
      .lexical_forward = per_word(kLexicalForward),
      .lexical_backward = per_word(kLexicalBackward),
      .relevance = per_word(kRelevance),
      .phrases = own[kPhrase],
      .seen_once = own[kSeenOnce],
      .unseen_pairs = own[kUnseenPair],
      .seen_triples = own[kSeenTriple],
      .class_fluency = own[kClassLanguage] / (own[kNewWords] + 1),
      .retranslated = own[kRetranslated],
      .replaced = own[kReplaced],
      .skipped = own[kSkipped],
      .copied_words = own[kCopiedWord],
      .copied_names = own[kCopiedName],
      .other_forms = own[kOtherForm],
      .dropped_unchanged = own[kDroppedUnchanged],
      .jumps = own[kJumps],
      .inversion = own[kInversion],
      .added_particles = own[kAddedParticle],
      .reused = own[kReused],
      .guessed_from_stem = own[kGuessedFromStem],
      .similarity = hypothesis.similarity,
      .query_size = hypothesis.query_size,
      .share = consensus.share(match),
      .not_rendered = hypothesis.features[kNotRendered],
      .kept_unlinked = hypothesis.features[kKeptUnlinked],
      .agreement = sum_of(&HunkEvidence::agreement),
      .lost = sum_of(&HunkEvidence::lost),
      .changes = hypothesis.changes.size(),
      .alone = change.is_alone,
  });
}

void ConfidenceModel::assess(Consensus& consensus, RepairLevel level, Half half) const {
  for (int match = 0; match < length(consensus.hypotheses); ++match) {
    for (Change& change : consensus.hypotheses[match].changes) {
      if (change.hunks.empty() || change.blocked || level < RepairLevel::kTerms) continue;
      if (change.only_terms) {
        change.accepted = change.required = true;
      } else if (level < RepairLevel::kPhrases) {
        continue;
      } else if (gain.empty()) {
        change.accepted = is_plainly_right(change) || (change.has_evidence() && change.in_job);
      } else {
        const Row row = change_features(consensus, match, change);
        change.gain = gain.predict(row, half);
        change.risk = risk.predict(row, half);
        const float least = change.has_term || change.in_job ? kLeastGainWithTerm
                            : change.has_evidence()          ? kLeastGainWithEvidence
                                                             : kLeastGain;
        // Without one that turns a negation, even a short target would say the opposite.
        const bool is_forced = consensus.hypotheses[match].is_forced() ||
                               (change.negations == 1 && change.is_necessary());
        change.accepted = change.gain > least || is_forced;
        change.required = is_forced || change.has_term || change.in_job;
      }
    }
  }
}

}  // namespace paramatch::learning
