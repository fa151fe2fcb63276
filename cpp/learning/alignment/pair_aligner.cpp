#include "learning/alignment/pair_aligner.h"

#include <algorithm>
#include <cmath>

#include "learning/support/lanes.h"

namespace paramatch::learning {
namespace {

constexpr float kImpossible = 1e-9F, kLeastPosterior = 0.3F;

// Rows are padded to whole groups of lanes, so that every loop runs on vectors.
constexpr int in_lanes(int size) { return (size + kLanes - 1) / kLanes * kLanes; }
constexpr int kWidest = in_lanes(kMaxAlignedTokens);

// The chances of jumps between so many states, in one direction.
class Jumping {
 public:
  Jumping(const Jumps& jumps, int states, int direction)
      : distant_(jumps.back() / static_cast<float>(states + kNearJump)) {
    for (int k = 0; k < length(nearby_); ++k)
      nearby_[k] = Lanes::all(jumps[kNearJump - direction * (k - kNearJump)]).low;
  }

  // What one jump brings to some states, from a row of this `mass` that has kNearJump zeros on
  // either side.
  Lanes brought(const float* states, float mass) const {
    const auto by_jump = [&](int k) {
      return Lanes{nearby_[k], nearby_[k]} * Lanes::at(states + k - kNearJump);
    };
    // Two sums, as each addition waits for the last.
    Lanes even = by_jump(0), odd = Lanes::all(mass * distant_);
    for (int k = 1; k < 2 * kNearJump; k += 2) odd = odd + by_jump(k), even = even + by_jump(k + 1);
    return even + odd;
  }

 private:
  float distant_;
  std::array<FourFloats, 2 * kNearJump + 1> nearby_;
};

// Numbers the distinct stems of a sentence, in their order.
class DistinctStems {
 public:
  DistinctStems(Side side, const std::vector<WordId>& sentence) {
    for (int at = 0; at < length(sentence); ++at) {
      uint8_t& slot = slots_[slot_of(sentence[at])];
      if (!slot) {
        stems[count] = sentence[at], keys[count] = LinkCounts::key_of(side, sentence[at]);
        slot = static_cast<uint8_t>(++count);
      }
      numbers[at] = slot - 1;
    }
    keys[count] = 0;
  }

  // Or -1.
  int number_of(WordId stem) const { return slots_[slot_of(stem)] - 1; }

  int count = 0;
  int numbers[kMaxAlignedTokens];  // by token
  // By number.
  WordId stems[kMaxAlignedTokens];
  Hash keys[kMaxAlignedTokens + 1];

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
    order == Order::kCounts ? forward_backward(side, lexicon.jumps[side]) : normalise(side);
}

// Looking the counts up takes the time, so a stem that comes again copies those of its first place.
void PairAligner::emit(const LexicalModel& lexicon, Sentence source, Sentence target) {
  const DistinctStems rows(kSource, stems_[0]), columns(kTarget, stems_[1]);
  totals_.resize(rows.count * columns.count);
  // Each row's counts are asked for while the last one's are read, so that cache misses overlap.
  for (int k = 0; k < columns.count; ++k) lexicon.counts.expect_get(rows.keys[0] ^ columns.keys[k]);
  for (int row = 0; row < rows.count; ++row) {
    float* const counts = &totals_[row * columns.count];
    for (int k = 0; k < columns.count; ++k) {
      lexicon.counts.expect_get(rows.keys[row + 1] ^ columns.keys[k]);
      counts[k] = lexicon.counts.get(rows.keys[row] ^ columns.keys[k]) + 1e-4F;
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

// The states are the other side's positions. A word without a link leaves the state as it is.
void PairAligner::forward_backward(int side, const Jumps& jumps) {
  const int steps = sizes_[side], states = sizes_[1 - side], width = in_lanes(states);
  posteriors_[side].resize(steps * width);
  unlinked_[side].resize(steps);
  // On the stack, where the compiler can see that they overlap nothing.
  float padded[2][kWidest + 2 * kLanes] = {}, scales[kMaxAlignedTokens];
  float *state = padded[0] + kLanes, *next = padded[1] + kLanes;
  // The chance of the jump between an end of the segment and a state `distance` from it.
  const auto edge = [&](int distance) {
    const float distant = jumps.back() / static_cast<float>(states + kNearJump);
    return distant + (distance < kNearJump ? jumps[kNearJump + 1 + distance] : 0);
  };

  // Each step is scaled by the mass of the one before, which need not be waited for.
  const Jumping onward(jumps, states, 1);
  float mass = 1;
  for (int i = 0; i < states; ++i) state[i] = edge(i);
  for (int step = 0; step < steps; ++step, std::swap(state, next)) {
    const float scale = scales[step] = 1 / mass, null = null_emissions_[side][step] * scale;
    const float* emission = &emissions_[side][step * width];
    float* const linked = &posteriors_[side][step * width];
    Lanes masses{};
    for (int i = 0; i < width; i += kLanes) {
      const Lanes own = Lanes::at(state + i);
      const Lanes by_link =
          (step ? onward.brought(state + i, mass) : own) * (Lanes::at(emission + i) * scale);
      const Lanes total = by_link + own * null;
      by_link.store(linked + i), total.store(next + i);
      masses = masses + total;
    }
    mass = masses.sum();
  }

  // With the same scales, the chance of the whole pair is the same at every step.
  const Jumping back(jumps, states, -1);
  float backward[kWidest] = {}, whole = 0;
  for (int i = 0; i < states; ++i) whole += state[i] * (backward[i] = edge(states - 1 - i));
  for (int i = 0; i < states; ++i) backward[i] /= whole;
  for (int step = steps - 1; step >= 0; --step) {
    const float* emission = &emissions_[side][step * width];
    float* const linked = &posteriors_[side][step * width];
    Lanes masses{}, links{};
    for (int i = 0; i < width; i += kLanes) {
      const Lanes after = Lanes::at(backward + i), emitted = after * Lanes::at(emission + i);
      const Lanes posterior = after * Lanes::at(linked + i);
      emitted.store(state + i), posterior.store(linked + i);
      masses = masses + emitted, links = links + posterior;
    }
    unlinked_[side][step] = std::max(0.0F, 1 - links.sum());
    mass = masses.sum();
    const float null = null_emissions_[side][step];
    for (int i = 0; i < width; i += kLanes) {
      const Lanes before = back.brought(state + i, mass) + Lanes::at(backward + i) * null;
      (before * scales[step]).store(backward + i);
    }
  }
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
