// The body of forward_backward. Each file that includes this is compiled for its own processor, so
// nothing here may have external linkage or call inline library code.
#pragma once

#include "learning/alignment/forward_backward.h"
#include "learning/support/lanes.h"

namespace paramatch::learning {
namespace {

constexpr int kWidest = in_lanes(kLongestChain), kJumps = 2 * kNearJump + 1;

// The chances of jumps between so many states, in one direction.
class Jumping {
 public:
  Jumping(const float* jumps, int states, int direction)
      : distant_(jumps[kJumps] / static_cast<float>(states + kNearJump)) {
    for (int k = 0; k < kJumps; ++k)
      nearby_[k] = Lanes::all(jumps[kNearJump - direction * (k - kNearJump)]);
  }

  // What one jump brings to some states, from a row of this `mass` that has kNearJump zeros on
  // either side.
  Lanes brought(const float* states, float mass) const {
    const auto by_jump = [&](int k) { return nearby_[k] * Lanes::at(states + k - kNearJump); };
    // Two sums, as each addition waits for the last.
    Lanes even = by_jump(0), odd = Lanes::all(mass * distant_);
    for (int k = 1; k < 2 * kNearJump; k += 2) odd = odd + by_jump(k), even = even + by_jump(k + 1);
    return even + odd;
  }

 private:
  float distant_;
  Lanes nearby_[kJumps];
};

void find_posteriors(const Chain chain) {
  const int steps = chain.steps, states = chain.states, width = in_lanes(states);
  const float* const jumps = chain.jumps;
  // On the stack, where the compiler can see that they overlap nothing.
  float padded[2][kWidest + 2 * kLanes] = {}, scales[kLongestChain];
  float* state = padded[0] + kLanes;
  // The chance of the jump between an end of the segment and a state `distance` from it.
  const auto edge = [&](int distance) {
    const float distant = jumps[kJumps] / static_cast<float>(states + kNearJump);
    return distant + (distance < kNearJump ? jumps[kNearJump + 1 + distance] : 0);
  };

  // Each step is scaled by the mass of the one before, which need not be waited for.
  const Jumping onward(jumps, states, 1);
  float mass = 1;
  for (int i = 0; i < states; ++i) state[i] = edge(i);
  for (int step = 0; step < steps; ++step) {
    float* const next = padded[(step + 1) % 2] + kLanes;
    const float scale = scales[step] = 1 / mass, null = chain.null_emissions[step] * scale;
    const float* emission = chain.emissions + step * width;
    float* const linked = chain.posteriors + step * width;
    Lanes masses{};
    for (int i = 0; i < width; i += kLanes) {
      const Lanes own = Lanes::at(state + i);
      const Lanes by_link =
          (step ? onward.brought(state + i, mass) : own) * (Lanes::at(emission + i) * scale);
      const Lanes total = by_link + own * null;
      by_link.store(linked + i), total.store(next + i);
      masses = masses + total;
    }
    mass = masses.sum(), state = next;
  }

  // With the same scales, the chance of the whole pair is the same at every step.
  const Jumping back(jumps, states, -1);
  float backward[kWidest] = {}, whole = 0;
  for (int i = 0; i < states; ++i) whole += state[i] * (backward[i] = edge(states - 1 - i));
  for (int i = 0; i < states; ++i) backward[i] /= whole;
  for (int step = steps - 1; step >= 0; --step) {
    const float* emission = chain.emissions + step * width;
    float* const linked = chain.posteriors + step * width;
    Lanes masses{}, links{};
    for (int i = 0; i < width; i += kLanes) {
      const Lanes after = Lanes::at(backward + i), emitted = after * Lanes::at(emission + i);
      const Lanes posterior = after * Lanes::at(linked + i);
      emitted.store(state + i), posterior.store(linked + i);
      masses = masses + emitted, links = links + posterior;
    }
    const float unlinked = 1 - links.sum();
    chain.unlinked[step] = unlinked > 0 ? unlinked : 0;
    mass = masses.sum();
    const float null = chain.null_emissions[step];
    for (int i = 0; i < width; i += kLanes) {
      const Lanes before = back.brought(state + i, mass) + Lanes::at(backward + i) * null;
      (before * scales[step]).store(backward + i);
    }
  }
}

}  // namespace
}  // namespace paramatch::learning
