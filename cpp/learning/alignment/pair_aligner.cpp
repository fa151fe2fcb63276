#include "learning/alignment/pair_aligner.h"

#include <algorithm>
#include <cmath>

namespace paramatch::learning {
namespace {

constexpr float kImpossible = 1e-9F;

// In four lanes, which a compiler may not choose for floats itself.
float sum(const float* values, int size) {
  float lanes[4] = {};
  int at = 0;
  for (; at + 4 <= size; at += 4) {
    for (int lane = 0; lane < 4; ++lane) lanes[lane] += values[at + lane];
  }
  for (; at < size; ++at) lanes[0] += values[at];
  return lanes[0] + lanes[1] + lanes[2] + lanes[3];
}

// out[i] = the mass that one jump brings to i. `padded` has kNearJump zeros at each end.
void spread(const float* __restrict padded, int size, const Jumps& jumps, int direction,
            float* __restrict out) {
  static_assert((2 * kNearJump + 1) % 3 == 0);
  float nearby[2 * kNearJump + 1];
  for (int k = 0; k <= 2 * kNearJump; ++k)
    nearby[k] = jumps[kNearJump - direction * (k - kNearJump)];
  const float mass = sum(padded + kNearJump, size);
  const float distant = mass * jumps.back() / static_cast<float>(size + kNearJump);
  // The jump is the outer loop, so that the inner one runs on vectors.
  std::fill_n(out, size, distant);
  for (int k = 0; k <= 2 * kNearJump; k += 3) {
    const float *from = padded + k, a = nearby[k], b = nearby[k + 1], c = nearby[k + 2];
    for (int i = 0; i < size; ++i) out[i] += a * from[i] + b * from[i + 1] + c * from[i + 2];
  }
}

}  // namespace

void PairAligner::infer(const LexicalModel& lexicon, const Vocabulary& vocabulary, Sentence source,
                        Sentence target) {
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
  float given_target[kMaxAlignedTokens];
  for (int j = 0; j < target.size; ++j) given_target[j] = 1 / (lexicon.linked[1][stem(1, j)] + 1);
  for (int i = 0; i < source.size; ++i) {
    for (int j = 0; j < target.size; ++j)
      lexicon.joint.expect_get(pair_key(stem(0, i), stem(1, j)));
    const float given_source = 1 / (lexicon.linked[0][stem(0, i)] + 1);
    for (int j = 0; j < target.size; ++j) {
      float& backward = emissions_[0][i * target.size + j];
      float& forward = emissions_[1][j * source.size + i];
      if (source[i].value_id || target[j].value_id) {
        forward = backward = source[i].value_id == target[j].value_id ? 1 : kImpossible;
      } else {
        const float count = lexicon.count(stem(0, i), stem(1, j)) + 1e-4F;
        forward = count * given_source;
        backward = count * given_target[j];
      }
    }
  }
  for (int side = 0; side < 2; ++side) forward_backward(side, lexicon.jumps[side]);
}

// The states are the other side's positions. A word without a link leaves the state as it is.
void PairAligner::forward_backward(int side, const Jumps& jumps) {
  const int steps = sizes_[side], states = sizes_[1 - side];
  std::vector<float>& posterior = posteriors_[side];
  posterior.resize(steps * states);
  totals_.resize(steps * states);
  unlinked_[side].resize(steps);
  spread_.resize(states);
  padded_.assign(states + 2 * kNearJump, 0);
  float* const state = padded_.data() + kNearJump;
  // The chance of the jump between an end of the segment and a state `distance` from it.
  const auto edge = [&](int distance) {
    const float distant = jumps.back() / static_cast<float>(states + kNearJump);
    return distant + (distance < kNearJump ? jumps[kNearJump + 1 + distance] : 0);
  };

  for (int i = 0; i < states; ++i) spread_[i] = state[i] = edge(i);
  for (int step = 0; step < steps; ++step) {
    if (step > 0) spread(padded_.data(), states, jumps, 1, spread_.data());
    const float* emission = &emissions_[side][step * states];
    const float null = null_emissions_[side][step];
    float* linked = &posterior[step * states];
    for (int i = 0; i < states; ++i) {
      linked[i] = spread_[i] * emission[i];
      state[i] = linked[i] + state[i] * null;
    }
    const float scale = 1 / sum(state, states);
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
    spread(padded_.data(), states, jumps, -1, spread_.data());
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
