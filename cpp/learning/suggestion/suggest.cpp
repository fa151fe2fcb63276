#include "learning/suggestion/suggest.h"

#include "learning/repair/agreeing.h"
#include "learning/repair/compared_request.h"
#include "learning/repair/crossed_nouns.h"
#include "learning/repair/kept_forms.h"
#include "learning/repair/new_compounds.h"
#include "learning/repair/new_subjects.h"
#include "learning/repair/partial_terms.h"
#include "learning/repair/stale_genders.h"
#include "learning/repair/stale_numbers.h"

namespace paramatch::learning {

std::vector<Suggestion> suggest(const Request& request, const MemorySet& memories,
                                const Parameters& parameters, bool hurries) {
  if (request.matches.empty()) return {};
  ComparedRequest compared(request, request.matches.size(), memories, parameters.weights, hurries);
  const RepairLevel level = request.level;
  const bool ranks = !parameters.ranker.empty() &&
                     (request.rank || level == RepairLevel::kPhrases) &&
                     std::ranges::all_of(compared.comparisons,
                                         [](const Comparison& one) { return one.pair.aligned; });
  const bool decodes = ranks || level == RepairLevel::kPhrases ||
                       (level == RepairLevel::kTerms && !request.glossary.empty());
  Consensus consensus(compared.hypotheses(decodes), request.plain);
  parameters.confidence.assess(consensus, level);
  const std::vector<float> expected_edits =
      ranks ? parameters.ranker.expected_edits(consensus, request.rank) : std::vector<float>();
  return compared.for_each_match([&](size_t k, Query& query) {
    Suggestion suggestion;
    if (ranks) suggestion.expected_edits = expected_edits[k];
    if (level == RepairLevel::kNone) return suggestion;
    const Comparison& comparison = compared.comparisons[k];
    parameters.sureness.mark(consensus, static_cast<int>(k), query, comparison);
    std::vector<Change>& changes = consensus.hypotheses[k].changes;
    if (level == RepairLevel::kPhrases) {
      join_compounds(changes, query, comparison);
      keep_forms(changes, parameters.concord, query, comparison);
      follow_new_subjects(changes, query, comparison);
      make_agree(changes, parameters.concord, query, comparison);
      mark_stale_genders(changes, query, comparison);
      mark_stale_numbers(changes, parameters.concord, query, comparison);
      doubt_partial_terms(changes, query, comparison);
      doubt_crossed_nouns(changes, query, comparison);
    }
    suggestion.edits = edits_of(query, comparison, changes);
    if (level == RepairLevel::kValues)
      std::erase_if(suggestion.edits, [](const Edit& edit) { return edit.type == Edit::kForm; });
    if (comparison.pair.source.size())
      suggestion.unrepaired = unrepaired_in(query, comparison, changes);
    return suggestion;
  });
}

}  // namespace paramatch::learning
