#include "learning/lookup/aligned_spans.h"

namespace paramatch::learning {

std::vector<std::vector<Range>> aligned_spans(const Statistics& statistics, Text source,
                                              Text target, Side side,
                                              const std::vector<Range>& spans) {
  const SegmentPair pair = statistics.aligned(std::move(source), std::move(target));
  const Segment &own = side ? pair.target : pair.source, &other = side ? pair.source : pair.target;
  std::vector<std::vector<Range>> found(spans.size());
  for (size_t k = 0; k < spans.size() && pair.aligned; ++k) {
    const Range wanted = own.tokens_in(spans[k]);
    std::vector<Range> runs;
    bool open = false;  // only words without links have come since the last run
    for (int j = 0; j < other.size(); ++j) {
      const CorpusToken& token = other.tokens[j];
      if (!token.linked()) continue;
      const bool inside = wanted.contains(token.first) || wanted.contains(token.last);
      if (inside && !open) runs.push_back({j, j});
      if (inside) runs.back().end = j + 1;
      open = inside;
    }
    for (const Range run : runs) found[k].push_back(other.characters_of(run));
  }
  return found;
}

}  // namespace paramatch::learning
