#include "learning/model/new_words.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr float kLeastLinkCount = 0.2F, kLeastChanceOfFunctionWord = 0.02F;
constexpr int kFarthestRun = 3, kLongestRun = 4;

bool is_content(const Statistics& statistics, const Segment& segment, Side side, int at) {
  return segment.parts[at].kind == Kind::kWord &&
         statistics.may_be_term(side, segment.tokens[at].word);
}

// Content words without links, and the function words without links between them.
std::vector<Range> unlinked_runs(const Statistics& statistics, const Segment& segment, Side side) {
  std::vector<Range> runs;
  bool open = false;
  for (int at = 0; at < segment.size(); ++at) {
    if (segment.tokens[at].linked()) {
      open = false;
    } else if (is_content(statistics, segment, side, at)) {
      if (!std::exchange(open, true)) runs.push_back({at, at});
      runs.back().end = at + 1;
    }
  }
  return runs;
}

// How far a target run is from the translation of either neighbour of a source run.
int distance_between(const SegmentPair& pair, Range source_run, Range target_run) {
  const std::vector<CorpusToken>& source = pair.source.tokens;
  int left = source_run.begin - 1, right = source_run.end;
  while (left >= 0 && !source[left].linked()) --left;
  while (right < length(source) && !source[right].linked()) ++right;
  const int after = left < 0 ? -1 : source[left].last;
  const int before = right == length(source) ? pair.target.size() : source[right].first;
  return std::min({std::abs(target_run.begin - after - 1), std::abs(before - target_run.end),
                   std::abs(after - target_run.end) + 1,
                   std::abs(target_run.begin - before - 1) + 1});
}

}  // namespace

void link_new_words(const Statistics& statistics, SegmentPair& pair, Links links) {
  Segment &source = pair.source, &target = pair.target;
  std::erase_if(links, [&](const auto& link) {
    const CorpusToken &from = source.tokens[link.first], &to = target.tokens[link.second];
    if (from.value_id) return false;
    if (from.word == kUnknown || to.word == kUnknown) return true;
    const LexicalChances chances = statistics.chances(from.word, to.word);
    // A function word gathers whatever stands near it: the verb is no translation of "shall".
    const bool is_gathered = chances.forward < kLeastChanceOfFunctionWord &&
                             statistics.is_omissible(kSource, from.word) &&
                             !statistics.is_function_word(kTarget, to.word);
    return chances.count < kLeastLinkCount || is_gathered;
  });
  apply_links(links, source.tokens, target.tokens);
  // A new word that is spelled alike on both sides is a name or a cognate.
  for (int i = 0; i < source.size(); ++i) {
    for (int j = 0; j < target.size() && source.tokens[i].word == kUnknown; ++j) {
      if (target.tokens[j].linked() || source.parts[i].stem != target.parts[j].stem) continue;
      links.emplace_back(i, j);
      apply_links(links, source.tokens, target.tokens);
      break;
    }
  }
  std::vector<Range> sources = unlinked_runs(statistics, source, kSource),
                     targets = unlinked_runs(statistics, target, kTarget);
  for (int distance = 0; distance <= kFarthestRun; ++distance) {
    for (Range& from : sources) {
      const auto to = std::ranges::find_if(targets, [&](Range run) {
        return from.size() && from.size() <= kLongestRun && run.size() <= 2 * from.size() + 2 &&
               distance_between(pair, from, run) == distance;
      });
      if (to == targets.end()) continue;
      // Which word gives which is not known, so only the whole run makes a phrase pair.
      for (int i = from.begin; i < from.end; ++i) {
        for (int j = to->begin; j < to->end; ++j) links.emplace_back(i, j);
      }
      from = {};
      targets.erase(to);
    }
  }
  apply_links(links, source.tokens, target.tokens);
}

}  // namespace paramatch::learning
