#include "judges.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr size_t kFewestExamples = 60;
constexpr float kLeastGain = 0.1F;

// For a memory too small to train the test: only what it has shown more than once, and agrees on.
bool plainly_right(const Change& change) {
  const Scores& scores = change.scores;
  const float doubts = scores[kSkipped] + scores[kCopiedWord] + scores[kCopiedName] +
                       scores[kGuessedFromStem] + scores[kJumps] + change.unlinked_rarity;
  return doubts == 0 && scores[kPhrase] > 0 && change.least_count > 0.5F &&
         change.least_forward > -0.5F && change.fresh < 0.5F + scores[kRetranslated];
}

}  // namespace

Committee::Committee(std::array<Examples, 2> halves, Forest::Loss loss, const Workers& workers)
    : loss_(loss) {
  if (std::min(halves[0].size(), halves[1].size()) < kFewestExamples) return;
  workers.each(2, [&](size_t half, int) {
    Examples& examples = halves[half];
    for (size_t row = 0; row < examples.size() && loss == Forest::kSquared; ++row) {
      examples.labels[row] -= examples.features[row * examples.width];
    }
    const int trees = std::clamp(static_cast<int>(std::sqrt(examples.size()) / 2), 20, 100);
    forests_[half] = Forest(examples, loss, trees, loss == Forest::kSquared ? 0.07F : 0.15F, {});
  });
}

float Committee::predict(const Row& row, Voters voters) const {
  const float value = voters == kBoth
                          ? (forests_[0].predict(row.data()) + forests_[1].predict(row.data())) / 2
                          : forests_[voters].predict(row.data());
  return loss_ == Forest::kSquared ? row[0] + value : 1 / (1 + std::exp(-value));
}

void Judges::accept_changes(Panel& panel, Committee::Voters voters) const {
  for (int match = 0; match < length(panel.proposals); ++match) {
    std::vector<Change>& changes = panel.proposals[match].changes;
    for (int k = 0; k < length(changes); ++k) {
      Change& change = changes[k];
      if (change.hunks.empty()) continue;
      const Row row = panel.change_row(match, k);
      change.gain = change_gain.predict(row, voters);
      change.risk = change_risk.predict(row, voters);
      // The user's own terms get the benefit of the doubt.
      const float least = change.from_glossary ? -1 : kLeastGain;
      change.accepted =
          change.only_terms || (change_gain.empty() ? plainly_right(change) : change.gain > least);
    }
  }
}

std::vector<Outlook> Judges::outlooks(const Panel& panel, const std::vector<Version>& candidates,
                                      Committee::Voters voters) const {
  std::vector<Outlook> all;
  const std::vector<Row> rows = panel.candidate_rows(candidates);
  for (size_t k = 0; k < rows.size(); ++k) {
    const bool unchanged = candidates[k].words == panel.proposals[panel.plain].stored;
    all.push_back(unchanged ? Outlook{0, 0}
                            : Outlook{candidate_gain.predict(rows[k], voters),
                                      candidate_risk.predict(rows[k], voters)});
  }
  return all;
}

}  // namespace paramatch::learning
