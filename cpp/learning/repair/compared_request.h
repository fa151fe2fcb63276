#pragma once

#include <deque>

#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// A query, compared with each of its first `count` matches.
struct ComparedRequest {
  ComparedRequest(const Request& request, size_t count, const MemorySet& memories,
                  const Features& weights);

  // One for each comparison. They point into this.
  std::vector<Hypothesis> hypotheses(bool decode);

  const Request& request;
  Query query;
  std::deque<Comparison> comparisons;
};

}  // namespace paramatch::learning
