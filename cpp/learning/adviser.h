// Repairs and ranks the matches of one query.
#pragma once

#include <deque>
#include <tuple>

#include "judges.h"
#include "wording.h"

namespace paramatch::learning {

struct Candidate {
  int64_t id;
  Text source, target;
  float similarity;
  std::vector<Difference> settled{};  // confirmed paraphrases, in characters
};

struct Request {
  Text query;
  std::vector<Candidate> matches;
  int plain = 0;  // the match that plain similarity puts first
  std::vector<std::pair<Text, Text>> glossary{};
  bool repair = true, rank = true;
};

struct Advice {
  std::vector<Edit> edits;
  // In characters, each with whether the suggestion renders the query there.
  std::vector<std::tuple<Range, Range, bool>> differences;
  std::optional<float> expected_edits;
};

// A request, compared with each of its first `count` matches.
struct Case {
  Case(const Request& request, size_t count, const Knowledge& knowledge, const Scores& weights);
  Case(const Case&) = delete;  // the pieces point into it

  Panel panel(const Request& request);

  Query query;
  std::deque<Comparison> comparisons;
};

std::vector<Advice> advise(const Request& request, const Knowledge& knowledge,
                           const Judges& judges);

}  // namespace paramatch::learning
