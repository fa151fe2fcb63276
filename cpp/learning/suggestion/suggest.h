// Repairs the matches of one query, and estimates the edits that each suggestion leaves.
#pragma once

#include "learning/concord/concord.h"
#include "learning/ranking/confidence.h"
#include "learning/ranking/ranker.h"
#include "learning/ranking/sureness.h"
#include "learning/repair/unrepaired.h"
#include "learning/repair/wording.h"

namespace paramatch::learning {

// What is trained on a memory, where its statistics are counted.
struct Parameters {
  Features weights = default_weights();
  ConfidenceModel confidence;
  Ranker ranker;
  SurenessModel sureness;
  Concord concord;

  template <class Archive>
  void fields(Archive& archive) {
    archive(weights, confidence, ranker, sureness, concord);
  }
};

struct Suggestion {
  std::vector<Edit> edits;
  std::vector<Unrepaired> unrepaired;
  std::optional<float> expected_edits;  // for all of a request's suggestions, or for none
};

// One for each match. The parameters are those of the base memory. In a hurry, it may take a
// second core.
std::vector<Suggestion> suggest(const Request& request, const MemorySet& memories,
                                const Parameters& parameters, bool hurries = false);

}  // namespace paramatch::learning
