#include "adviser.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

auto differences_of(const Query& query, const Comparison& comparison,
                    const std::vector<Change>& changes) {
  decltype(Advice::differences) all;
  for (int d = 0; d < length(comparison.differences); ++d) {
    const Difference& span = comparison.differences[d];
    const auto change =
        std::ranges::find_if(changes, [&](const Change& c) { return c.differences & only(d); });
    // A target that needs no change must show it: the new words translate as it has them.
    const bool mended =
        change != changes.end() &&
        (change->hunks.empty() ? change->scores[kPhrase] > 0 && change->least_count > 0.5F
                               : change->accepted) &&
        std::ranges::none_of(change->untranslated, [&](int at) { return span.query.contains(at); });
    all.emplace_back(characters_of(comparison.pair.source, span.stored),
                     characters_of(query.segment, span.query), mended);
  }
  return all;
}

// The edits expected of each match's suggestion, with a surcharge for the risk of doing harm.
void rank(Panel& panel, const Request& request, const Judges& judges, std::vector<Advice>& advice) {
  const std::vector<Version> candidates = panel.candidates();
  std::vector<Outlook> outlooks = judges.outlooks(panel, candidates);
  const auto worth = [&](const Outlook& outlook) { return outlook.worth(judges.caution); };
  const auto best = std::ranges::max_element(outlooks, {}, worth);
  if (const Version& first = candidates[best - outlooks.begin()]; request.rank) {
    for (Change& change : panel.proposals[first.match].changes)
      change.accepted = first.makes(change);
    outlooks[first.match] = *best;
  }
  const float plain =
      std::max(judges.plain_edits.predict(panel.plain_row(), Committee::kBoth), worth(*best));
  for (size_t k = 0; k < advice.size(); ++k) advice[k].expected_edits = plain - worth(outlooks[k]);
}

}  // namespace

Case::Case(const Request& request, size_t count, const Knowledge& knowledge, const Scores& weights)
    : query(request.query, knowledge, weights) {
  for (const auto& [source, target] : request.glossary) query.add_term(source, target);
  const Vocabulary& vocabulary = knowledge.vocabulary();
  std::vector<AlignedPair> pairs;
  std::vector<float> shares;
  for (const Candidate& match : request.matches) {
    pairs.push_back({{match.source, 0, vocabulary}, {match.target, 1, vocabulary}});
    shares.push_back(std::exp(6 * match.similarity));
  }
  const float total = std::accumulate(shares.begin(), shares.end(), 0.0F);
  PairAligner aligner;
  for (size_t k = 0; k < pairs.size(); ++k) {
    // Words are counted with the classes of their literals, which come with the twins.
    if (std::max({pairs[k].source.size(), pairs[k].target.size(), query.segment.size()}) >
        kLongestSegment) {
      pairs[k] = {};
    }
    find_twins(pairs[k].source, pairs[k].target);
    query.add_match(pairs[k].target, request.matches[k].id, shares[k] / total);
    if (k < count)
      comparisons.emplace_back(query, std::move(pairs[k]), request.matches[k].settled, aligner);
  }
}

Panel Case::panel(const Request& request) {
  std::vector<Proposal> proposals;
  for (size_t k = 0; k < comparisons.size(); ++k) {
    proposals.emplace_back(query, comparisons[k], request.matches[k].similarity);
  }
  return {std::move(proposals), request.plain};
}

std::vector<Advice> advise(const Request& request, const Knowledge& knowledge,
                           const Judges& judges) {
  std::vector<Advice> advice(request.matches.size());
  if (advice.empty()) return advice;
  Case own(request, advice.size(), knowledge, judges.weights);
  Panel panel = own.panel(request);
  if (request.repair) judges.accept_changes(panel);
  if (!request.repair) {
    for (Proposal& proposal : panel.proposals) proposal.carried = proposal.stored;
  }
  const bool comparable =
      std::ranges::all_of(own.comparisons, [](const Comparison& c) { return c.pair.aligned; });
  if (comparable && !judges.candidate_gain.empty()) rank(panel, request, judges, advice);
  for (size_t k = 0; k < advice.size() && request.repair; ++k) {
    const Comparison& comparison = own.comparisons[k];
    const std::vector<Change>& changes = panel.proposals[k].changes;
    advice[k].edits = edits_of(own.query, comparison, changes);
    if (comparison.pair.source.size())
      advice[k].differences = differences_of(own.query, comparison, changes);
  }
  return advice;
}

}  // namespace paramatch::learning
