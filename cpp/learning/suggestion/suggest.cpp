#include "learning/suggestion/suggest.h"

#include "learning/repair/agreeing.h"
#include "learning/repair/compared_request.h"

namespace paramatch::learning {

std::vector<Suggestion> suggest(const Request& request, const MemorySet& memories,
                                const Parameters& parameters) {
  std::vector<Suggestion> suggestions(request.matches.size());
  if (suggestions.empty()) return suggestions;
  ComparedRequest compared(request, suggestions.size(), memories, parameters.weights);
  const RepairLevel level = request.level;
  const bool ranks = !parameters.ranker.empty() &&
                     (request.rank || level == RepairLevel::kPhrases) &&
                     std::ranges::all_of(compared.comparisons,
                                         [](const Comparison& one) { return one.pair.aligned; });
  const bool decodes = ranks || level == RepairLevel::kPhrases ||
                       (level == RepairLevel::kTerms && !request.glossary.empty());
  Consensus consensus(compared.hypotheses(decodes), request.plain);
  parameters.confidence.assess(consensus, level);
  if (ranks) {
    const std::vector<float> edits = parameters.ranker.expected_edits(consensus, request.rank);
    for (size_t k = 0; k < edits.size(); ++k) suggestions[k].expected_edits = edits[k];
  }
  parameters.sureness.mark(consensus);
  for (size_t k = 0; k < suggestions.size() && level > RepairLevel::kNone; ++k) {
    const Comparison& comparison = compared.comparisons[k];
    std::vector<Change>& changes = consensus.hypotheses[k].changes;
    if (level == RepairLevel::kPhrases)
      make_agree(changes, parameters.concord, compared.query, comparison);
    suggestions[k].edits = edits_of(compared.query, comparison, changes);
    if (level == RepairLevel::kValues) {
      std::erase_if(suggestions[k].edits,
                    [](const Edit& edit) { return edit.type == Edit::kForm; });
    }
    if (comparison.pair.source.size())
      suggestions[k].unrepaired = unrepaired_in(compared.query, comparison, changes);
  }
  return suggestions;
}

}  // namespace paramatch::learning
