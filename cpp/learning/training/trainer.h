// Trains the weights, the confidence model and the ranker on the memory itself.
#pragma once

#include "learning/suggestion/suggest.h"
#include "learning/training/held_out.h"

namespace paramatch::learning {

Parameters train(const std::vector<HeldOutSegment>& segments, const Workers& workers);

}  // namespace paramatch::learning
