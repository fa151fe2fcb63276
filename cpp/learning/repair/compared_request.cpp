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
  std::vector<SegmentPair> pairs;
  for (const StoredMatch& match : request.matches) {
    SegmentPair& pair = pairs.emplace_back();
    if (query.segment.size() <= kMaxRepairedTokens)
      pair = {match.source, match.target, query.statistics.vocabulary()};
    if (std::max(pair.source.size(), pair.target.size()) > kMaxRepairedTokens) pair = {};
    query.fluency.add_match(pair.target, weight(match) / total);
  }
  // A comparison may weigh translations, which must know every match by then.
  PairAligner aligner;
  for (size_t k = 0; k < std::min(count, pairs.size()); ++k)
    comparisons.emplace_back(query, std::move(pairs[k]), request.matches[k], aligner);
}

std::vector<Hypothesis> ComparedRequest::hypotheses(bool decode) {
  std::vector<Hypothesis> all;
  for (const Comparison& comparison : comparisons) {
    all.emplace_back(query, comparison, request.matches[all.size()].similarity, decode);
  }
  return all;
}

}  // namespace paramatch::learning
