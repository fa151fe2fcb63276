// Trains the weights, the confidence model and the ranker on held-out segments.
#pragma once

#include "learning/suggestion/suggest.h"
#include "learning/training/held_out.h"
#include "learning/training/shipped.h"

namespace paramatch::learning {

// Adapts what ships to one memory.
Parameters train(const std::vector<HeldOutSegment>& segments, const Workers& workers);

// From nothing, with the default weights, on the segments of many memories.
ShippedForests forests_to_ship(const std::vector<HeldOutSegment>& segments, const Workers& workers);

}  // namespace paramatch::learning
