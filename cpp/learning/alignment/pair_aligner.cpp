#include "learning/alignment/pair_aligner.h"

#include <algorithm>
#include <cmath>

namespace paramatch::learning {
namespace {

constexpr float kImpossible = 1e-9F, kLeastPosterior = 0.3F;

// Rows are padded to whole groups of lanes, so that every loop runs on vectors.
constexpr int kLanes = 8;

constexpr int in_lanes(int size) { return (size + kLanes - 1) / kLanes * kLanes; }
constexpr int kWidest = in_lanes(kMaxAlignedTokens);

// The sum of term(i) over a row. In lanes, which a compiler may not choose for floats itself.
template <class Term>
float sum(int width, Term term) {
  float lanes[kLanes] = {};
  for (int at = 0; at < width; at += kLanes) {
    float terms[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) terms[lane] = term(at + lane);
    for (int lane = 0; lane < kLanes; ++lane) lanes[lane] += terms[lane];
  }
  return (lanes[0] + lanes[4]) + (lanes[1] + lanes[5]) +
         ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7]));
}

// out[i] = what one jump brings to i, of a `mass` in all. `padded` has kNearJump zeros before its
// values and after their last lane.
void spread(const float* __restrict padded, int size, float mass, const Jumps& jumps, int direction,
            float* __restrict out) {
  float nearby[2 * kNearJump + 1];
  for (int k = 0; k <= 2 * kNearJump; ++k)
    nearby[k] = jumps[kNearJump - direction * (k - kNearJump)];
  const float distant = mass * jumps.back() / static_cast<float>(size + kNearJump);
  for (int i = 0; i < in_lanes(size); ++i) {
    float brought = distant;
    for (int k = 0; k <= 2 * kNearJump; ++k) brought += nearby[k] * padded[i + k];
    out[i] = brought;
  }
}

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
    order == Order::kCounts ? forward_backward(side, lexicon.jumps[side]) : normalise(side);
}

// Looking the counts up takes the time, so a stem that comes again copies those of its first place.
void PairAligner::emit(const LexicalModel& lexicon, Sentence source, Sentence target) {
  const auto first_place = [&](int side, int at) {
    return static_cast<int>(std::ranges::find(stems_[side], stem(side, at)) - stems_[side].begin());
  };
  float given_target[kMaxAlignedTokens];
  Hash keys[kMaxAlignedTokens];  // of the distinct target stems
  int column[kMaxAlignedTokens], columns = 0;
  for (int j = 0; j < target.size; ++j) {
    given_target[j] = 1 / (lexicon.linked[1][stem(1, j)] + 1);
    const int first = first_place(1, j);
    if (first == j) keys[columns] = LinkCounts::key_of(kTarget, stem(1, j));
    column[j] = first == j ? columns++ : column[first];
  }
  Hash own_keys[kMaxAlignedTokens + 1] = {};  // likewise of the source stems
  int row[kMaxAlignedTokens], rows = 0;
  for (int i = 0; i < source.size; ++i) {
    const int first = first_place(0, i);
    if (first == i) own_keys[rows] = LinkCounts::key_of(kSource, stem(0, i));
    row[i] = first == i ? rows++ : row[first];
  }
  totals_.resize(rows * columns);
  // Each row's counts are asked for while the last one's are read, so that cache misses overlap.
  for (int k = 0; k < columns; ++k) lexicon.counts.expect_get(own_keys[0] ^ keys[k]);
  for (int i = 0, read = 0; i < source.size; ++i) {
    float* const counts = &totals_[row[i] * columns];
    if (row[i] == read) {
      const Hash own = own_keys[read], next = own_keys[++read];
      for (int k = 0; k < columns; ++k) {
        lexicon.counts.expect_get(next ^ keys[k]);
        counts[k] = lexicon.counts.get(own ^ keys[k]) + 1e-4F;
      }
      if (const auto copy = std::ranges::find(stems_[1], stem(0, i)); copy != stems_[1].end())
        counts[column[copy - stems_[1].begin()]] += LexicalModel::count_if_copied(*copy, *copy);
    }
    const float given_source = 1 / (lexicon.linked[0][stem(0, i)] + 1);
    float *const backward = &emissions_[0][i * widths_[0]], *const forward = &emissions_[1][i];
    for (int j = 0; j < target.size; ++j) {
      backward[j] = counts[column[j]] * given_target[j];
      forward[j * widths_[1]] = counts[column[j]] * given_source;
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
    const float scale = 1 / (sum(widths_[side], [&](int i) { return linked[i]; }) + null);
    for (int i = 0; i < states; ++i) linked[i] *= scale;
    unlinked_[side][step] = null * scale;
  }
}

// The states are the other side's positions. A word without a link leaves the state as it is.
void PairAligner::forward_backward(int side, const Jumps& jumps) {
  const int steps = sizes_[side], states = sizes_[1 - side], width = in_lanes(states);
  posteriors_[side].resize(steps * width);
  totals_.resize(steps * width);
  unlinked_[side].resize(steps);
  // On the stack, where the compiler can see that they overlap nothing.
  float padded[kWidest + 2 * kNearJump] = {}, brought[kWidest] = {}, backward[kWidest] = {};
  float* const state = padded + kNearJump;
  // The chance of the jump between an end of the segment and a state `distance` from it.
  const auto edge = [&](int distance) {
    const float distant = jumps.back() / static_cast<float>(states + kNearJump);
    return distant + (distance < kNearJump ? jumps[kNearJump + 1 + distance] : 0);
  };

  for (int i = 0; i < states; ++i) brought[i] = state[i] = edge(i);
  for (int step = 0; step < steps; ++step) {
    if (step > 0) spread(padded, states, 1, jumps, 1, brought);
    const float* emission = &emissions_[side][step * width];
    const float null = null_emissions_[side][step];
    for (int i = 0; i < width; ++i) {
      brought[i] *= emission[i];
      state[i] = brought[i] + state[i] * null;
    }
    const float scale = 1 / sum(width, [&](int i) { return state[i]; });
    float *const linked = &posteriors_[side][step * width], *const total = &totals_[step * width];
    for (int i = 0; i < width; ++i) linked[i] = brought[i] * scale;
    for (int i = 0; i < width; ++i) total[i] = state[i] *= scale;
  }

  for (int i = 0; i < states; ++i) backward[i] = edge(states - 1 - i);
  for (int step = steps - 1; step >= 0; --step) {
    const float *total = &totals_[step * width], *emission = &emissions_[side][step * width];
    const float scale = 1 / sum(width, [&](int i) { return total[i] * backward[i]; });
    float* const linked = &posteriors_[side][step * width];
    for (int i = 0; i < width; ++i) state[i] = (backward[i] *= scale) * emission[i];
    for (int i = 0; i < width; ++i) linked[i] *= backward[i];
    unlinked_[side][step] = std::max(0.0F, 1 - sum(width, [&](int i) { return linked[i]; }));
    spread(padded, states, sum(width, [&](int i) { return state[i]; }), jumps, -1, brought);
    const float null = null_emissions_[side][step];
    for (int i = 0; i < width; ++i) backward[i] = brought[i] + backward[i] * null;
  }
}

int PairAligner::best(int side, int at) const {
  const float* row = &posteriors_[side][at * widths_[side]];
  // Chances order as their bits do, and a compiler takes the largest of whole numbers in vectors.
  int32_t most = 0;
  for (int k = 0; k < widths_[side]; ++k) most = std::max(most, std::bit_cast<int32_t>(row[k]));
  const auto chance = std::bit_cast<float>(most);
  if (!(chance > std::max(kLeastPosterior, unlinked(side, at)))) return -1;
  return static_cast<int>(std::find(row, row + sizes_[1 - side], chance) - row);
}

}  // namespace paramatch::learning
