#include "distance/query_rules.h"

#include <tuple>

namespace paramatch {

QueryRules::QueryRules(const RuleSet& rules, Tokens query, const RuleFilter& filter,
                       const std::vector<bool>* present)
    : guards_(filter.guards) {
  if (!filter.enabled) return;
  uses_.reserve(4 * query.size());
  for (const auto [start, phrase] : rules.phrases_in_query(query)) {
    Span ids = rules.rules_for_query_phrase(phrase);
    for (RuleId id = ids.begin; id < ids.end; ++id) {
      const Rule& rule = rules[id];
      if ((present && !(*present)[rule.stored]) || !rules.allows(filter, id)) continue;
      Span span = rules.reduced_span(phrase, rule.context, start);
      if (guards_ && holds_name(query, span)) continue;
      rules.expect_use(rule.stored);
      uses_.push_back({rule.stored, id, span, rule.context.prefix, 0});
    }
  }
  if (uses_.empty()) return;
  for (Use& use : uses_) {
    rules.expect_use(rules.parent(use.stored));
    use.words = std::uint8_t(rules.reduced_span(use.stored, rules[use.rule].context, 0).size());
  }
  std::sort(uses_.begin(), uses_.end(), [](const Use& a, const Use& b) {
    return std::tie(a.stored, a.rule, a.query.begin) < std::tie(b.stored, b.rule, b.query.begin);
  });
  children_ = FlatMap(2 * uses_.size());
  node_uses_.reserve(2 * uses_.size());
  stored_words_.reserve(uses_.size()), stored_phrases_.reserve(uses_.size());
  sieve_.resize(kSieveSize);
  for (std::uint32_t begin = 0, end = 0; begin < uses_.size(); begin = end) {
    const PhraseId phrase = uses_[begin].stored;
    const bool is_word = rules.length(phrase) == 1;
    auto& keys = is_word ? stored_words_ : stored_phrases_;
    for (; end < uses_.size() && uses_[end].stored == phrase; ++end) {
      uses_[end].is_word = is_word, uses_[end].key = narrow(keys.size());
    }
    keys.push_back(is_word ? rules.last_word(phrase) : phrase);
    if (is_word) sieve_[sieve_place(rules.last_word(phrase))] |= kWord;
    std::uint32_t node = add_node(rules, phrase);
    node_uses_[node] = {begin, end};
  }
}

std::uint32_t QueryRules::add_node(const RuleSet& rules, PhraseId phrase) {
  if (phrase == RuleSet::kRoot) return 0;
  std::uint32_t parent = add_node(rules, rules.parent(phrase));
  WordId word = rules.last_word(phrase);
  std::uint32_t node = children_.insert(pair_key(parent, word), node_uses_.size());
  if (node == node_uses_.size()) node_uses_.emplace_back();
  if (rules.length(phrase) == 2) {
    sieve_[sieve_place(rules.last_word(rules.parent(phrase)), word)] |= kPair;
  }
  return node;
}

void QueryRules::find_steps(Tokens stored, std::vector<Step>& steps) const {
  steps.clear();
  if (uses_.empty() || stored.empty()) return;
  const std::uint8_t* sieve = sieve_.data();
  const std::uint32_t last = narrow(stored.size() - 1);
  for (std::uint32_t start = 0; start < last; ++start) {
    const WordId word = word_of(stored[start]), next = word_of(stored[start + 1]);
    if ((sieve[sieve_place(word)] & kWord) | (sieve[sieve_place(word, next)] & kPair)) {
      add_steps_from(start, stored, steps);
    }
  }
  if (sieve[sieve_place(word_of(stored[last]))] & kWord) add_steps_from(last, stored, steps);
}

void QueryRules::add_steps_from(std::uint32_t start, Tokens stored,
                                std::vector<Step>& steps) const {
  std::uint32_t node = 0;
  for (Token token : stored.subspan(start)) {
    node = children_.find(pair_key(node, word_of(token)));
    if (node == kAbsent) break;
    for (std::uint32_t k = node_uses_[node].begin; k < node_uses_[node].end; ++k) {
      const Use& use = uses_[k];
      Span span{start + use.prefix, start + use.prefix + use.words};
      if (guards_ && holds_name(stored, span)) continue;
      // Steps arrive nearly in order.
      auto place = steps.end();
      while (place != steps.begin() && place[-1].stored.end > span.end) --place;
      steps.insert(place, {span, use.query, use.rule});
    }
  }
}

}  // namespace paramatch
