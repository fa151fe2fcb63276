#include "panel.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr float kTemperature = 3;
constexpr float kSlightRisk = 0.12F;
constexpr float kLeastShare = 0.01F;

template <class... Values>
Row row_of(Values... values) {
  return {static_cast<float>(values)...};
}

std::vector<float> minus(std::vector<float> a, const std::vector<float>& b) {
  for (size_t k = 0; k < a.size(); ++k) a[k] -= b[k];
  return a;
}

std::vector<float> negatives(std::vector<float> values) {
  for (float& value : values) value = value < 0;
  return values;
}

}  // namespace

Panel::Panel(std::vector<Proposal> all, int plain_match)
    : proposals(std::move(all)), plain(plain_match) {
  for (const Proposal& proposal : proposals) top_score_ = std::max(top_score_, proposal.score);
  for (const Proposal& proposal : proposals) {
    shares_.push_back(std::exp((proposal.score - top_score_) / kTemperature) + kLeastShare);
  }
  const float total = std::accumulate(shares_.begin(), shares_.end(), 0.0F);
  for (size_t match = 0; match < proposals.size(); ++match) {
    shares_[match] /= total;
    const std::vector<Sequence>& own = proposals[match].guesses;
    const size_t used = shares_[match] > 0.1F ? own.size() : 1;
    for (size_t k = 0; k < used; ++k) {
      auto guess = std::ranges::find(guesses_, own[k], &Guess::words);
      if (guess == guesses_.end()) {
        guess = guesses_.insert(guess, {own[k], std::vector<float>(proposals.size())});
      }
      guess->weights[match] += 1 / static_cast<float>(used);
      guess->weight += shares_[match] / static_cast<float>(used);
    }
  }
  for (const Proposal& proposal : proposals)
    best_distances_.push_back(distances(proposal.guesses[0]));
}

std::vector<float> Panel::distances(const Sequence& words) const {
  std::vector<float> result;
  result.reserve(guesses_.size());
  for (const Guess& guess : guesses_)
    result.push_back(static_cast<float>(edit_distance(words, guess.words)));
  return result;
}

std::array<float, 3> Panel::means(const std::vector<float>& values, int match) const {
  float all = 0, own = 0;
  for (size_t k = 0; k < values.size(); ++k) {
    all += guesses_[k].weight * values[k];
    own += guesses_[k].weights[match] * values[k];
  }
  const float share = shares_[match];
  return {all, own, proposals.size() > 1 ? (all - share * own) / (1 - share) : -100};
}

Row Panel::change_row(int match, int index) const {
  const Proposal& proposal = proposals[match];
  const Change& c = proposal.changes[index];
  const Sequence without = proposal.with([&](int k) { return k != index; });
  const std::vector<float> gains = minus(distances(without), best_distances_[match]);
  const auto [gain, own_gain, others_gain] = means(gains, match);
  const auto per_word = [&](float value) { return value / static_cast<float>(c.query_words + 1); };
  const Scores& s = c.scores;
  return row_of(
      0.5F * gain, own_gain, others_gain, means(negatives(gains), match)[0],
      gain / static_cast<float>(std::max({c.old_words, c.new_words, 1})), c.stored_words,
      c.query_words, c.old_words, c.new_words, c.new_words - c.old_words,
      c.new_words - c.old_words - c.query_words + c.stored_words, c.hunks.size(), c.literals,
      c.stale, c.fresh, static_cast<float>(c.old_words) - c.stale, c.stored_rarity, c.query_rarity,
      c.unlinked_rarity, c.least_forward, c.least_count, c.new_fluency - c.old_fluency,
      c.new_fluency / static_cast<float>(c.new_words + 1 + length(c.hunks)), c.untranslated.size(),
      per_word(s[kForward]), per_word(s[kForwardInKin]), per_word(s[kLexicalForward]),
      per_word(s[kLexicalBackward]), per_word(s[kKinship]), s[kPhrase], s[kSeenOnce],
      s[kUnseenPair], s[kSeenTriple], s[kClassLanguage] / static_cast<float>(s[kNewWords] + 1),
      s[kRetranslated], s[kReplaced], s[kSkipped], s[kCopiedName], s[kOtherForm], s[kDroppedFresh],
      s[kJumps], s[kInversion], s[kAddedCloser], s[kReused], s[kGuessedFromStem],
      proposal.similarity, proposal.query_size, shares_[match], proposal.scores[kNotRendered],
      proposal.scores[kKeptLoose]);
}

bool Version::makes(const Change& change) const {
  if (!change.accepted || care == kAccepted || change.from_glossary) return change.accepted;
  return care == kSurest && change.risk < kSlightRisk;
}

std::vector<Version> Panel::candidates() const {
  std::vector<Version> all;
  const auto add = [&](int match, Version::Care care) {
    Version version{match, care};
    const Proposal& proposal = proposals[match];
    version.words = proposal.with([&](int k) { return version.makes(proposal.changes[k]); });
    const auto repeats = [&](const Version& v) {
      return v.match == match && v.words == version.words;
    };
    if (std::ranges::none_of(all, repeats)) all.push_back(std::move(version));
  };
  for (int match = 0; match < length(proposals); ++match) add(match, Version::kAccepted);
  add(plain, Version::kNone);
  add(plain, Version::kSurest);
  add(static_cast<int>(std::ranges::max_element(shares_) - shares_.begin()), Version::kSurest);
  return all;
}

std::vector<Row> Panel::candidate_rows(const std::vector<Version>& candidates) const {
  const Proposal& base = proposals[plain];
  const std::vector<float> base_distances = distances(base.stored);
  struct Made {
    float gain = 0, risk = 0, count = 0;
  };
  const auto made_by = [&](const Version& version) {
    Made sum;
    for (const Change& change : proposals[version.match].changes) {
      if (version.makes(change))
        sum = {sum.gain + change.gain, sum.risk + change.risk, sum.count + 1};
    }
    return sum;
  };
  const Sequence& base_words = candidates[plain].words;
  std::vector<Row> rows;
  float top_gain = -1e9F;
  for (const Version& version : candidates) {
    const auto& [match, care, words] = version;
    const Proposal& p = proposals[match];
    const Made made = made_by(version);
    const std::vector<float> own_distances = distances(words);
    const std::vector<float> gains = minus(base_distances, own_distances);
    const auto [gain, own_gain, others_gain] = means(gains, match);
    const auto moved = static_cast<float>(edit_distance(words, base.stored));
    const auto size = static_cast<float>(words.size() + 1);
    const Scores &s = p.scores, &b = base.scores;
    top_gain = std::max(top_gain, gain);
    rows.push_back(row_of(
        0.6F * gain, gain, own_gain, others_gain, means(gains, plain)[1],
        means(negatives(gains), match)[0], gain / (moved + 0.1F), moved, moved - gain,
        means(own_distances, match)[0], match == plain, care, edit_distance(words, base_words),
        edit_distance(words, p.guesses[0]), edit_distance(words, p.stored),
        edit_distance(base.carried, base.stored), made.gain, made.risk, made.count,
        made.risk / (made.gain + 1), made_by(candidates[plain]).gain, p.similarity,
        p.similarity - base.similarity, p.score - top_score_, p.score - base.score, p.score / size,
        shares_[match], proposals.size(), p.query_size, size / static_cast<float>(p.query_size + 1),
        length(words) - length(base.stored), length(words) - length(base_words),
        p.source_size - p.query_size, p.changes.size(), s[kDiffering],
        s[kDiffering] - b[kDiffering], s[kRemoved] - b[kRemoved], s[kNotRendered],
        s[kNotRendered] - b[kNotRendered], s[kKeptLooseRarity],
        s[kKeptLooseRarity] - b[kKeptLooseRarity], s[kLanguage] / size, s[kLanguage] - b[kLanguage],
        s[kUnseenPair], s[kUnseenPair] - b[kUnseenPair], s[kClassLanguage] - b[kClassLanguage],
        s[kForwardInKin], s[kSkippedRarity] + s[kCopiedWord], s[kPairInMatches] / size,
        s[kUnclosed] + s[kOrphan], s[kReplaced] + s[kDroppedFresh] + s[kOtherForm]));
  }
  for (Row& row : rows) row[1] -= top_gain;
  return rows;
}

Row Panel::plain_row() const {
  const Proposal& base = proposals[plain];
  const auto [all, own, others] = means(distances(base.stored), plain);
  return row_of(all, own, others, base.similarity, base.stored.size(), base.query_size,
                base.scores[kDiffering], base.scores[kRemoved], base.scores[kLanguage],
                base.scores[kKeptLoose], base.scores[kNotRendered]);
}

}  // namespace paramatch::learning
