#include "learning/repair/compared_request.h"

namespace paramatch::learning {
namespace {

constexpr float kSimilaritySharpness = 6;
constexpr int kLeastWorkShared = 12;  // less is done before a second thread is warm

}  // namespace

ComparedRequest::ComparedRequest(const Request& asked, size_t count, const MemorySet& memories,
                                 const Features& weights, bool hurries)
    : request(asked),
      query(asked, memories, weights),
      order_(std::min(count, request.matches.size())),
      is_shared_(hurries && work_of(request.matches, query.segment) >= kLeastWorkShared) {
  std::iota(order_.begin(), order_.end(), 0);
  if (is_shared_) {
    std::ranges::sort(order_, std::greater<>(),
                      [&](size_t k) { return work_of({&request.matches[k], 1}, query.segment); });
  }
  const auto weight = [](const StoredMatch& match) {
    return std::exp(kSimilaritySharpness * match.similarity);
  };
  float total = 0;
  for (const StoredMatch& match : request.matches) total += weight(match);
  std::vector<SegmentPair> pairs(request.matches.size());
  each_with_spare_thread(pairs.size(), is_shared_, [&](size_t k, int) {
    if (query.segment.size() > kMaxRepairedTokens) return;
    SegmentPair pair(request.matches[k].source, request.matches[k].target,
                     query.statistics.vocabulary());
    if (std::max(pair.source.size(), pair.target.size()) <= kMaxRepairedTokens)
      pairs[k] = std::move(pair);
  });
  for (size_t k = 0; k < pairs.size(); ++k)
    query.fluency.add_match(pairs[k].target, weight(request.matches[k]) / total);
  // A comparison may weigh translations, which must know every match by then.
  comparisons = for_each_match([&](size_t k, Query& own) {
    PairAligner aligner;
    return Comparison(own, std::move(pairs[k]), request.matches[k], aligner);
  });
}

std::vector<Hypothesis> ComparedRequest::hypotheses(bool decode) {
  const auto decode_one = [&](size_t k, Query& own) {
    return Hypothesis(own, comparisons[k], request.matches[k].similarity, decode);
  };
  return for_each_match(decode_one, [&](size_t k, Query& own) {
    if (decode && can_be_decoded(comparisons[k], own))
      Options::look_up_backwards(own, comparisons[k]);
  });
}

}  // namespace paramatch::learning
