// Look-ups where one text lies inside the other: concordance and fragments.
#pragma once

#include "index/state.h"

namespace paramatch {

struct Occurrence {
  UnitId id;
  std::vector<Span> spans;  // in code points
};

// The newest units that contain the query's words in a row, with the spans in each unit.
std::vector<Occurrence> find_containing(const State& state, const Lexicon& lexicon,
                                        const Segment& query, std::size_t limit);

// Units that are a proper part of the query, numbers included, with their span in the query:
// the newest for each span of each shard.
std::vector<Occurrence> find_contained(const State& state, const Lexicon& lexicon,
                                       const Segment& query);

}  // namespace paramatch
