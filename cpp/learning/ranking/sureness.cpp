#include "learning/ranking/sureness.h"

#include <bit>

#include "learning/repair/attestation.h"
#include "learning/repair/lost_negations.h"

namespace paramatch::learning {
namespace {

constexpr float kMostRisk = 0.03F, kLeastFidelity = 0.4F;
constexpr float kMostRiskIfNecessary = 0.4F, kMostRiskIfReshaped = 0.2F;
constexpr float kLeastFidelityIfForced = 0.55F, kLeastFidelityIfPlain = 0.4F;
constexpr float kLeastFidelityIfSwapped = 0.2F;
constexpr float kLeastFidelityIfClean = 0.6F, kDoubt = 0.15F;
constexpr float kMostWrongPairsIfClean = 1.5F;  // as expected, in all its hunks
constexpr float kLogOfUsual = -1, kLogOfCommon = -2, kLeastClassFluency = -8;
constexpr int kWidestGap = 2;

struct HunkFeatures {
  FeatureValue estimate, own_pairs, others_pairs, plain_pairs, gain, own_gain, others_gain,
      share_harmed, gain_per_word, old_words, new_words, growth, small_words, marks, changed,
      unchanged, old_rarity, new_rarity, attested, phrases, longest_phrase, least_forward,
      least_by_relevance, least_count, least_relevance, least_lexical, fluency, fluency_gain,
      least_fluency, class_fluency, least_class_fluency, unseen_pairs, seen_triples, first_order,
      last_order, joints, new_compounds, pairs_in_matches, least_in_matches, follows_inflected,
      kept_before, kept_after, change_gain, change_risk, change_hunks, change_growth,
      unexplained_growth, incomplete, necessary, alone, decisive_words, old_wording_chance,
      stored_words, query_words, jumps, dropped_unchanged, changes, similarity, query_size, share,
      matches, not_rendered, agreement, agreement_gain, least_likeness, class_pairs, ending_pairs,
      unexplained, lost, net_lost, least_word_chance, source_rarity, first_share, old_first_share,
      share_before, share_after, next_unchanged, old_last_fluency;
};

template <class Visit>
void for_pairs(const Sequence& words, Visit visit) {
  uint32_t previous = kAbsent;
  for (const uint32_t word : words) visit(pair_key(std::exchange(previous, word), word));
  visit(pair_key(previous, kAbsent));
}

// The words that stay between this hunk and the nearest one on a side.
std::array<int, 2> kept_around(const Hypothesis& hypothesis, const Hunk& hunk) {
  std::array<int, 2> kept{99, 99};
  for (const Change& change : hypothesis.changes) {
    for (const Hunk& other : change.hunks) {
      if (other.target.end < hunk.target.begin)
        kept[0] = std::min(kept[0], hunk.target.begin - other.target.end);
      if (other.target.begin > hunk.target.end)
        kept[1] = std::min(kept[1], other.target.begin - hunk.target.end);
    }
  }
  return kept;
}

// One word more or less in the source is two in the target, around a verb: "ne ... pas".
bool is_in_two_parts(const Change& change) {
  const auto is_one_word = [](const Hunk& hunk) {
    return hunk.target.size() + length(hunk.words) == 1;
  };
  return change.stored_words + change.query_words == 1 && change.hunks.size() == 2 &&
         std::ranges::all_of(change.hunks, is_one_word) &&
         change.hunks[1].target.begin - change.hunks[0].target.end <= kWidestGap;
}

// Within it and at its edges. Two letters of an unspaced script make about one word.
float pairs_of_words(const Hunk& hunk, const Vocabulary& vocabulary) {
  float pairs = 1;
  for (const OutputWord& word : hunk.words) pairs += vocabulary.is_letter(word.word) ? 0.5F : 1;
  return pairs;
}

// No word comes or goes without a cause, and none agrees much worse than before.
bool is_tidy(const Hunk& hunk) {
  const HunkEvidence& evidence = hunk.evidence;
  return evidence.lost + evidence.unexplained < 1 && !evidence.has_no_firm_place &&
         evidence.agreement > evidence.old_agreement - 1;
}

// The memory has all of it, in the usual translation.
bool is_plain_wording(const Change& change, const HunkEvidence& evidence) {
  return evidence.least_count > 0 && evidence.least_forward > kLogOfUsual &&
         change.features[kJumps] + change.features[kDroppedUnchanged] < 0.5F &&
         evidence.fluency[kUnseenPair] == 0 &&
         evidence.least_fluency[kClassLanguage] > kLeastClassFluency;
}

// "Vorherigen" for "nächsten". The translator may choose "vorigen", but the form is right.
bool is_plain_swap(const Change& change, const HunkEvidence& evidence) {
  return evidence.inflects_alike && change.hunks.size() == 1 && evidence.least_count > 0 &&
         evidence.least_forward > kLogOfCommon;
}

// Only a high risk counts. The forests learn it from translators who overlooked a small difference,
// and so they overrate that of "et" to "ou", and above all that of a negation.
bool is_sure_if_forced(const Change& change, const Hunk& hunk, float fidelity, float risk) {
  if (change.incomplete || !std::ranges::all_of(change.hunks, is_tidy)) return false;
  const bool reshapes =
      change.old_words > 0 && change.new_words > 0 && change.old_words != change.new_words;
  if (change.negations == 0 && risk > (reshapes ? kMostRiskIfReshaped : kMostRiskIfNecessary))
    return false;
  // The old word is still in there, as "shall" is in the tense of a verb.
  if (change.stored_words > 0 && change.old_words == 0) return false;
  if (is_in_two_parts(change))
    return hunk.evidence.fluency[kUnseenPair] <
           (hunk.evidence.least_fluency[kClassLanguage] > kLeastClassFluency ? 2 : 1);
  if (is_plain_swap(change, hunk.evidence)) return fidelity >= kLeastFidelityIfSwapped;
  return fidelity >=
         (is_plain_wording(change, hunk.evidence) ? kLeastFidelityIfPlain : kLeastFidelityIfForced);
}

}  // namespace

NewPairs::NewPairs(const Sequence& with_hunk, const Sequence& without_hunk) {
  for_pairs(with_hunk, [&](uint64_t pair) { pairs_.push_back(pair); });
  for_pairs(without_hunk, [&](uint64_t pair) {
    if (const auto old = std::ranges::find(pairs_, pair); old != pairs_.end()) pairs_.erase(old);
  });
}

float NewPairs::share_in(const Sequence& translation) const {
  float found = 0;
  for (const uint64_t wanted : pairs_) {
    bool has = false;
    for_pairs(translation, [&](uint64_t pair) { has |= pair == wanted; });
    found += has;
  }
  return pairs_.empty() ? 1 : found / static_cast<float>(pairs_.size());
}

Row hunk_features(const Consensus& consensus, int match, const Change& change, const Hunk& hunk,
                  const Sequence& undone) {
  const Hypothesis& hypothesis = consensus.hypotheses[match];
  const BySample gains = consensus.distances(undone) - consensus.best_distances(match);
  const Means gain = consensus.means(gains, match);
  const NewPairs pairs(hypothesis.samples[0], undone);
  const BySample shares =
      consensus.by_sample([&](const Sequence& words) { return pairs.share_in(words); });
  const Means agreed = consensus.means(shares, match);
  const HunkEvidence& own = hunk.evidence;
  const int new_words = length(hunk.words);
  const auto per_pair = [&](float sum) { return sum / static_cast<float>(new_words + 1); };
  const auto [kept_before, kept_after] = kept_around(hypothesis, hunk);
  const int change_growth = change.new_words - change.old_words;
  return row_of(HunkFeatures{
      .estimate = 0.7F * agreed.all,
      .own_pairs = agreed.own,
      .others_pairs = agreed.others,
      .plain_pairs = consensus.means(shares, consensus.plain).own,
      .gain = gain.all,
      .own_gain = gain.own,
      .others_gain = gain.others,
      .share_harmed = consensus.means(gains.negatives(), match).all,
      .gain_per_word = gain.all / static_cast<float>(std::max(hunk.target.size(), new_words)),
      .old_words = hunk.target.size(),
      .new_words = new_words,
      .growth = new_words - hunk.target.size(),
      .small_words = per_pair(own.small_words),
      .marks = std::ranges::count_if(hunk.words, &OutputWord::is_mark),
      .changed = own.changed / static_cast<float>(std::max(hunk.target.size(), 1)),
      .unchanged = own.unchanged,
      .old_rarity = own.old_rarity,
      .new_rarity = own.new_rarity,
      .attested = hunk.attested,
      .phrases = own.phrases,
      .longest_phrase = own.longest_phrase,
      .least_forward = own.least_forward,
      .least_by_relevance = own.least_by_relevance,
      .least_count = own.least_count,
      .least_relevance = own.least_relevance,
      .least_lexical = own.least_lexical,
      .fluency = per_pair(own.fluency[kLanguage]),
      .fluency_gain = own.fluency[kLanguage] - own.old_fluency,
      .least_fluency = own.least_fluency[kLanguage],
      .class_fluency = per_pair(own.fluency[kClassLanguage]),
      .least_class_fluency = own.least_fluency[kClassLanguage],
      .unseen_pairs = own.fluency[kUnseenPair],
      .seen_triples = per_pair(own.fluency[kSeenTriple]),
      .first_order = own.first_order,
      .last_order = own.last_order,
      .joints = own.least_fluency[kJoint],
      .new_compounds = own.fluency[kNewCompound],
      .pairs_in_matches = per_pair(own.fluency[kPairInMatches]),
      .least_in_matches = own.least_fluency[kPairInMatches],
      .follows_inflected = own.follows_inflected,
      .kept_before = kept_before,
      .kept_after = kept_after,
      .change_gain = change.gain,
      .change_risk = change.risk,
      .change_hunks = change.hunks.size(),
      .change_growth = change_growth,
      .unexplained_growth = change_growth - change.query_words + change.stored_words,
      .incomplete = std::popcount(change.incomplete),
      .necessary = change.is_necessary(),
      .alone = change.is_alone,
      .decisive_words = change.decisive_words,
      .old_wording_chance = change.old_wording_chance,
      .stored_words = change.stored_words,
      .query_words = change.query_words,
      .jumps = change.features[kJumps],
      .dropped_unchanged = change.features[kDroppedUnchanged],
      .changes = hypothesis.changes.size(),
      .similarity = hypothesis.similarity,
      .query_size = hypothesis.query_size,
      .share = consensus.share(match),
      .matches = consensus.hypotheses.size(),
      .not_rendered = hypothesis.features[kNotRendered],
      .agreement = own.agreement,
      .agreement_gain = own.agreement - own.old_agreement,
      .least_likeness = own.least_likeness,
      .class_pairs = per_pair(own.fluency[kClassPairInMatches]),
      .ending_pairs = per_pair(own.fluency[kEndingPairInMatches]),
      .unexplained = own.unexplained,
      .lost = own.lost,
      .net_lost = own.lost - own.unexplained,
      .least_word_chance = own.least_word_chance,
      .source_rarity = own.source_rarity,
      .first_share = own.first_share,
      .old_first_share = own.old_first_share,
      .share_before = own.share_before,
      .share_after = own.share_after,
      .next_unchanged = own.next_unchanged,
      .old_last_fluency = own.old_last_fluency,
  });
}

float SurenessModel::judge(const Consensus& consensus, int match, const Change& change, Hunk& hunk,
                           Query& query, const Comparison& comparison) const {
  if (change.only_terms) {
    // A shorter wording may have taken a neighbour with it.
    hunk.sure = change.has_evidence() && change.old_words <= change.new_words;
    return 1;
  }
  if (risk.empty() || !hunk.attested || is_doubtful(hunk, change, query, comparison)) return 0;
  // The query only gains words, so even an article has no reason to go.
  if (change.stored_words == 0 && hunk.evidence.lost > 0) return 0;
  const Hypothesis& hypothesis = consensus.hypotheses[match];
  const Row row = hunk_features(consensus, match, change, hunk, hypothesis.without(hunk));
  const float own = fidelity.predict(row, Half::kBoth);
  if (own < kLeastFidelity && !hypothesis.is_forced()) return 0;
  const float harm = risk.predict(row, Half::kBoth);
  const float if_forced = only_loses_negation({change, query, comparison}) ? 1 : own;
  hunk.sure = hypothesis.is_forced() && is_sure_if_forced(change, hunk, if_forced, harm);
  if (hunk.sure) return 1;
  hunk.sure = own >= kLeastFidelity && harm <= kMostRisk;
  return hunk.evidence.fluency[kUnseenPair] > 0 || !is_tidy(hunk) ? own - kDoubt : own;
}

void SurenessModel::mark(Consensus& consensus, int match, Query& query,
                         const Comparison& comparison) const {
  Hunk* weakest = nullptr;
  float least_trust = 1, wrong_pairs = 0;
  bool has_marks = false;
  for (Change& change : consensus.hypotheses[match].changes) {
    has_marks |= !change.accepted || change.incomplete;
    if (!change.accepted) continue;
    for (Hunk& hunk : change.hunks) {
      const float trust = judge(consensus, match, change, hunk, query, comparison);
      if (trust < least_trust) least_trust = trust, weakest = &hunk;
      wrong_pairs +=
          std::max(0.0F, 1 - trust) * pairs_of_words(hunk, query.statistics.vocabulary());
      has_marks |= !hunk.sure;
    }
  }
  // A suggestion without any mark may not be read at all, so more is asked of it.
  if (!has_marks && (least_trust < kLeastFidelityIfClean || wrong_pairs > kMostWrongPairsIfClean))
    weakest->sure = false;
}

}  // namespace paramatch::learning
