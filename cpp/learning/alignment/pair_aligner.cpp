#include "learning/alignment/pair_aligner.h"

#include <algorithm>
#include <cmath>

namespace paramatch::learning {
namespace {

constexpr float kImpossible = 1e-9F;

// Rows are padded to whole groups of lanes, so that every loop runs on vectors.
constexpr int kLanes = 8;

int in_lanes(int size) { return (size + kLanes - 1) / kLanes * kLanes; }

// In lanes, which a compiler may not choose for floats itself.
float sum(const float* values, int size) {
  float lanes[kLanes] = {};
  int at = 0;
  for (; at + kLanes <= size; at += kLanes) {
    for (int lane = 0; lane < kLanes; ++lane) lanes[lane] += values[at + lane];
  }
  float rest = 0;
  for (; at < size; ++at) rest += values[at];
  return (lanes[0] + lanes[4]) + (lanes[1] + lanes[5]) +
         ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7])) + rest;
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
    emissions_[side].resize(source.size * target.size);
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
  int first_target[kMaxAlignedTokens], distinct[kMaxAlignedTokens], distinct_count = 0;
  for (int j = 0; j < target.size; ++j) {
    given_target[j] = 1 / (lexicon.linked[1][stem(1, j)] + 1);
    if ((first_target[j] = first_place(1, j)) == j) distinct[distinct_count++] = j;
  }
  // All the keys are asked for before any is read, so that their cache misses overlap.
  int first_source[kMaxAlignedTokens];
  for (int i = 0; i < source.size; ++i) {
    if ((first_source[i] = first_place(0, i)) != i) continue;
    for (int k = 0; k < distinct_count; ++k) lexicon.expect_count(stem(0, i), stem(1, distinct[k]));
  }
  totals_.resize(source.size * target.size);
  for (int i = 0; i < source.size; ++i) {
    float* const counts = &totals_[first_source[i] * target.size];
    for (int k = 0; k < distinct_count && first_source[i] == i; ++k)
      counts[distinct[k]] = lexicon.count(stem(0, i), stem(1, distinct[k])) + 1e-4F;
    const float given_source = 1 / (lexicon.linked[0][stem(0, i)] + 1);
    for (int j = 0; j < target.size; ++j) {
      float& backward = emissions_[0][i * target.size + j];
      float& forward = emissions_[1][j * source.size + i];
      if (source[i].value_id || target[j].value_id) {
        forward = backward = source[i].value_id == target[j].value_id ? 1 : kImpossible;
      } else {
        forward = counts[first_target[j]] * given_source;
        backward = counts[first_target[j]] * given_target[j];
      }
    }
  }
}

void PairAligner::normalise(int side) {
  const int steps = sizes_[side], states = sizes_[1 - side];
  posteriors_[side] = emissions_[side];
  unlinked_[side].resize(steps);
  for (int step = 0; step < steps; ++step) {
    float* linked = &posteriors_[side][step * states];
    const float null = null_emissions_[side][step] * static_cast<float>(states);
    const float scale = 1 / (sum(linked, states) + null);
    for (int i = 0; i < states; ++i) linked[i] *= scale;
    unlinked_[side][step] = null * scale;
  }
}

// The states are the other side's positions. A word without a link leaves the state as it is.
void PairAligner::forward_backward(int side, const Jumps& jumps) {
  const int steps = sizes_[side], states = sizes_[1 - side];
  std::vector<float>& posterior = posteriors_[side];
  posterior.resize(steps * states);
  totals_.resize(steps * states);
  unlinked_[side].resize(steps);
  spread_.resize(in_lanes(states));
  padded_.assign(in_lanes(states) + 2 * kNearJump, 0);
  float* const state = padded_.data() + kNearJump;
  // The chance of the jump between an end of the segment and a state `distance` from it.
  const auto edge = [&](int distance) {
    const float distant = jumps.back() / static_cast<float>(states + kNearJump);
    return distant + (distance < kNearJump ? jumps[kNearJump + 1 + distance] : 0);
  };

  for (int i = 0; i < states; ++i) spread_[i] = state[i] = edge(i);
  for (int step = 0; step < steps; ++step) {
    if (step > 0) spread(padded_.data(), states, 1, jumps, 1, spread_.data());
    const float* emission = &emissions_[side][step * states];
    const float null = null_emissions_[side][step];
    float* linked = &posterior[step * states];
    for (int i = 0; i < states; ++i) {
      linked[i] = spread_[i] * emission[i];
      state[i] = linked[i] + state[i] * null;
    }
    const float scale = 1 / sum(state, in_lanes(states));
    for (int i = 0; i < states; ++i) {
      linked[i] *= scale;
      totals_[step * states + i] = state[i] *= scale;
    }
  }

  backward_.resize(states);
  for (int i = 0; i < states; ++i) backward_[i] = edge(states - 1 - i);
  for (int step = steps - 1; step >= 0; --step) {
    const float* total = &totals_[step * states];
    for (int i = 0; i < states; ++i) spread_[i] = total[i] * backward_[i];
    const float scale = 1 / sum(spread_.data(), states);
    const float* emission = &emissions_[side][step * states];
    float* linked = &posterior[step * states];
    for (int i = 0; i < states; ++i) {
      backward_[i] *= scale;
      linked[i] *= backward_[i];
      state[i] = backward_[i] * emission[i];
    }
    unlinked_[side][step] = std::max(0.0F, 1 - sum(linked, states));
    spread(padded_.data(), states, sum(state, in_lanes(states)), jumps, -1, spread_.data());
    const float null = null_emissions_[side][step];
    for (int i = 0; i < states; ++i) backward_[i] = spread_[i] + backward_[i] * null;
  }
}

int PairAligner::best(int side, int at) const {
  const float* row = &posteriors_[side][at * sizes_[1 - side]];
  const float* top = std::max_element(row, row + sizes_[1 - side]);
  return *top > std::max(0.3F, unlinked(side, at)) ? static_cast<int>(top - row) : -1;
}

}  // namespace paramatch::learning
