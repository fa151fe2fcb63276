#include "learning/alignment/pair_aligner.h"

#include <algorithm>
#include <cmath>

#include "learning/support/lanes.h"

namespace paramatch::learning {
namespace {

static_assert(kMaxAlignedTokens <= kLongestChain);

constexpr float kImpossible = 1e-9F, kLeastPosterior = 0.3F;

// Numbers the distinct stems of a sentence, in their order.
class DistinctStems {
 public:
  explicit DistinctStems(const std::vector<WordId>& sentence) {
    for (int at = 0; at < length(sentence); ++at) {
      uint8_t& slot = slots_[slot_of(sentence[at])];
      if (!slot) {
        stems[count] = sentence[at];
        slot = static_cast<uint8_t>(++count);
      }
      numbers[at] = slot - 1;
    }
  }

  // Or -1.
  int number_of(WordId stem) const { return slots_[slot_of(stem)] - 1; }

  int count = 0;
  int numbers[kMaxAlignedTokens];   // by token
  WordId stems[kMaxAlignedTokens];  // by number

 private:
  static_assert(kMaxAlignedTokens < UINT8_MAX);
  static constexpr uint32_t kSlots = 1024;

  uint32_t slot_of(WordId stem) const {
    uint32_t at = stem % kSlots;
    while (slots_[at] && stems[slots_[at] - 1] != stem) at = (at + 1) % kSlots;
    return at;
  }

  uint8_t slots_[kSlots] = {};  // one more than a stem's number
};

}  // namespace

void PairAligner::infer(const LexicalModel& lexicon, const Vocabulary& vocabulary, Sentence source,
                        Sentence target, Order order) {
  sizes_ = {source.size, target.size};
  for (int side = 0; side < 2; ++side) {
    stems_[side].clear();
    null_emissions_[side].clear();
    for (const CorpusToken& token : side ? target : source) {
      stems_[side].push_back(vocabulary.stem(token.word));
      null_emissions_[side].push_back(
          token.value_id ? 1e-5F
                         : kNullChance * lexicon.chance_unlinked(side, stems_[side].back()));
    }
    widths_[side] = in_lanes(sizes_[1 - side]);
    emissions_[side].assign(sizes_[side] * widths_[side], 0);
  }
  emit(lexicon, source, target);
  for (int side = 0; side < 2; ++side)
    order == Order::kCounts ? follow_jumps(side, lexicon.jumps[side]) : normalise(side);
}

// Looking the counts up takes the time, so a stem that comes again copies those of its first place.
void PairAligner::emit(const LexicalModel& lexicon, Sentence source, Sentence target) {
  const DistinctStems rows(stems_[0]), columns(stems_[1]);
  totals_.resize(rows.count * columns.count);
  // Each row's counts are asked for while the last one's are read, so that cache misses overlap.
  LinkCounts::Row next = lexicon.counts.row(rows.stems[0]);
  for (int k = 0; k < columns.count; ++k) next.expect_get(columns.stems[k]);
  for (int row = 0; row < rows.count; ++row) {
    const LinkCounts::Row known =
        std::exchange(next, lexicon.counts.row(rows.stems[std::min(row + 1, rows.count - 1)]));
    float* const counts = &totals_[row * columns.count];
    for (int k = 0; k < columns.count; ++k) {
      next.expect_get(columns.stems[k]);
      counts[k] = known.get(columns.stems[k]) + 1e-4F;
    }
    const WordId own = rows.stems[row];
    if (const int copy = columns.number_of(own); copy >= 0)
      counts[copy] += LexicalModel::count_if_copied(own, own);
  }
  float given_target[kMaxAlignedTokens];
  for (int j = 0; j < target.size; ++j) given_target[j] = 1 / (lexicon.linked[1][stem(1, j)] + 1);
  const int width = widths_[1];
  for (int i = 0; i < source.size; ++i) {
    const float* const counts = &totals_[rows.numbers[i] * columns.count];
    const float given_source = 1 / (lexicon.linked[0][stem(0, i)] + 1);
    float *const backward = &emissions_[0][i * widths_[0]], *const forward = &emissions_[1][i];
    for (int j = 0; j < target.size; ++j) {
      const float count = counts[columns.numbers[j]];
      backward[j] = count * given_target[j];
      forward[j * width] = count * given_source;
    }
  }
  pair_values(source, target);
}

// A value is linked to its like on the other side, and to nothing else.
void PairAligner::pair_values(Sentence source, Sentence target) {
  const auto settle = [&](int i, int j) {
    emissions_[0][i * widths_[0] + j] = emissions_[1][j * widths_[1] + i] =
        source[i].value_id == target[j].value_id ? 1 : kImpossible;
  };
  for (int i = 0; i < source.size; ++i) {
    for (int j = 0; source[i].value_id && j < target.size; ++j) settle(i, j);
  }
  for (int j = 0; j < target.size; ++j) {
    for (int i = 0; target[j].value_id && i < source.size; ++i) settle(i, j);
  }
}

void PairAligner::normalise(int side) {
  const int steps = sizes_[side], states = sizes_[1 - side];
  posteriors_[side] = emissions_[side];
  unlinked_[side].resize(steps);
  for (int step = 0; step < steps; ++step) {
    float* linked = &posteriors_[side][step * widths_[side]];
    const float null = null_emissions_[side][step] * static_cast<float>(states);
    Lanes total{};
    for (int i = 0; i < widths_[side]; i += kLanes) total = total + Lanes::at(linked + i);
    const float scale = 1 / (total.sum() + null);
    for (int i = 0; i < states; ++i) linked[i] *= scale;
    unlinked_[side][step] = null * scale;
  }
}

void PairAligner::follow_jumps(int side, const Jumps& jumps) {
  posteriors_[side].resize(emissions_[side].size());
  unlinked_[side].resize(sizes_[side]);
  forward_backward({sizes_[side], sizes_[1 - side], jumps.data(), emissions_[side].data(),
                    null_emissions_[side].data(), posteriors_[side].data(),
                    unlinked_[side].data()});
}

int PairAligner::best(int side, int at) const {
  const float* row = &posteriors_[side][at * widths_[side]];
  // Chances order as their bits do, and a compiler takes the largest of whole numbers in vectors.
  // The last byte gives way to the position, which so needs no second search.
  int32_t most = UINT8_MAX;
  for (int k = 0; k < widths_[side]; ++k)
    most = std::max(most, (std::bit_cast<int32_t>(row[k]) | UINT8_MAX) - k);
  const int position = UINT8_MAX - (most & UINT8_MAX);
  return row[position] > std::max(kLeastPosterior, unlinked(side, at)) ? position : -1;
}

}  // namespace paramatch::learning
