#include "learning/repair/compared_request.h"

namespace paramatch::learning {
namespace {

constexpr float kSimilaritySharpness = 6;

}  // namespace

ComparedRequest::ComparedRequest(const Request& asked, size_t count, const MemorySet& memories,
                                 const Features& weights)
    : request(asked), query(asked, memories, weights) {
  const auto weight = [](const StoredMatch& match) {
    return std::exp(kSimilaritySharpness * match.similarity);
  };
  float total = 0;
  for (const StoredMatch& match : request.matches) total += weight(match);
  PairAligner aligner;
  for (const StoredMatch& match : request.matches) {
    SegmentPair pair;
    if (query.segment.size() <= kMaxRepairedTokens)
      pair = {match.source, match.target, query.statistics.vocabulary()};
    if (std::max(pair.source.size(), pair.target.size()) > kMaxRepairedTokens) pair = {};
    query.add_match(pair.target, weight(match) / total);
    if (comparisons.size() < count)
      comparisons.emplace_back(query, std::move(pair), match, aligner);
  }
}

std::vector<Hypothesis> ComparedRequest::hypotheses(bool decode) {
  std::vector<Hypothesis> all;
  for (const Comparison& comparison : comparisons) {
    all.emplace_back(query, comparison, request.matches[all.size()].similarity, decode);
  }
  return all;
}

}  // namespace paramatch::learning
