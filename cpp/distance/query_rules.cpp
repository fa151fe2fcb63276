#include "distance/query_rules.h"

#include "support/ordering.h"

namespace paramatch {

QueryRules::QueryRules(const RuleSet& rules, Tokens query, const RuleFilter& filter,
                       const std::vector<bool>* present)
    : rules_(rules), guards_(filter.guards) {
  if (!filter.enabled) return;
  // Otherwise the very rule that makes another needless may be missing.
  const bool has_all = filter.banned.empty() && !filter.single_words;
  uses_.reserve(4 * query.size());
  for (const auto [whole, phrase] : rules.phrases_in_query(query)) {
    Span ids = rules.rules_for_query_phrase(phrase);
    for (RuleId id = ids.begin; id < ids.end; ++id) {
      const Rule& rule = rules[id];
      if (has_all && (rule.flags & Rule::kImplied)) continue;
      if ((present && !(*present)[rule.stored]) || !rules.allows(filter, id)) continue;
      const Span span = rule.context.within(whole);
      if (guards_ && holds_name(query, span)) continue;
      rules.expect_use(rule.stored);
      uses_.push_back({rule.stored, id, span, rule.context.prefix, 0,
                       !(has_all && (rule.flags & Rule::kCoveredByWords))});
    }
  }
  if (uses_.empty()) return;
  sort_by_key(uses_, [](const Use& use) { return use.stored; });
  stored_words_.reserve(uses_.size()), stored_phrases_.reserve(uses_.size());
  PhraseId last = RuleSet::kRoot;
  for (Use& use : uses_) {
    use.words = std::uint8_t(rules.reduced_span(use.stored, rules[use.rule].context, 0).size());
    use.is_word = rules.length(use.stored) == 1;
    auto& keys = use.is_word ? stored_words_ : stored_phrases_;
    if (std::exchange(last, use.stored) != use.stored)
      keys.push_back(use.is_word ? rules.last_word(use.stored) : use.stored);
    use.key = narrow(keys.size() - 1);
  }
}

}  // namespace paramatch
