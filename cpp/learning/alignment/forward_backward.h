// The posteriors of one HMM, where the aligner spends most of its time.
#pragma once

namespace paramatch::learning {

constexpr int kNearJump = 7;
constexpr int kLongestChain = 256;  // steps, and states

// The steps are one side's words, and the states are the other side's positions. A word without a
// link leaves the state as it is. A step's row is padded with zeros to whole groups of lanes.
struct Chain {
  int steps, states;
  const float* jumps;  // as in Jumps
  const float *emissions, *null_emissions;
  float *posteriors, *unlinked;
};

// These give the same bits. The first takes the widest vectors that the processor has.
void forward_backward(const Chain& chain);
void forward_backward_portably(const Chain& chain);

}  // namespace paramatch::learning
