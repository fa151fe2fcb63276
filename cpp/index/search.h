// Finding the entries most similar to a query, with none missed.
#pragma once

#include "index/state.h"

namespace paramatch {

struct SearchOptions {
  std::size_t limit = 5;
  double min_similarity = 0.5;
  RuleFilter rules;
  bool greedy = false;
  Context context;
  int memory_penalty = 0;
  bool may_confirm = false;  // order ties as if their paraphrases were confirmed
  bool full_scan = false;    // score every entry: slow, and what the index must agree with
  std::string counters;      // a CounterOps name
};

struct Found {
  double similarity;
  const Partition* part;
  std::uint32_t entry;
};

class StepFinder;

// Every entry with a unit among the best `limit`, and every entry that ties with the last.
std::vector<Found> find_entries(const State& state, Tokens query, StepFinder& step_finder,
                                std::size_t word_count, const SearchOptions& options);

}  // namespace paramatch
