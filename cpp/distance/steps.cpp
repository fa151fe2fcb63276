#include "distance/steps.h"

namespace paramatch {

void StepFinder::index_phrases() {
  const RuleSet& rules = query_rules_.rules();
  const std::vector<QueryRules::Use>& uses = query_rules_.uses();
  children_.emplace(2 * uses.size());
  node_uses_.reserve(2 * uses.size()), node_uses_.emplace_back();
  sieve_.resize(kSieveSize);
  for (std::uint32_t begin = 0, end = 0; begin < uses.size(); begin = end) {
    const PhraseId phrase = uses[begin].stored;
    while (end < uses.size() && uses[end].stored == phrase) ++end;
    if (uses[begin].is_word) sieve_[sieve_place(rules.last_word(phrase))] |= kWord;
    const std::uint32_t node = add_node(phrase);
    node_uses_[node] = {begin, end};
  }
}

std::uint32_t StepFinder::add_node(PhraseId phrase) {
  if (phrase == RuleSet::kRoot) return 0;
  const RuleSet& rules = query_rules_.rules();
  std::uint32_t parent = add_node(rules.parent(phrase));
  WordId word = rules.last_word(phrase);
  std::uint32_t node = children_->insert(pair_key(parent, word), node_uses_.size());
  if (node == node_uses_.size()) node_uses_.emplace_back();
  if (rules.length(phrase) == 2) {
    sieve_[sieve_place(rules.last_word(rules.parent(phrase)), word)] |= kPair;
  }
  return node;
}

std::span<const Step> StepFinder::find(Tokens stored) {
  steps_.clear();
  if (query_rules_.uses().empty() || stored.empty()) return {};
  if (!children_) index_phrases();
  const std::uint8_t* sieve = sieve_.data();
  const std::uint32_t last = narrow(stored.size() - 1);
  for (std::uint32_t start = 0; start < last; ++start) {
    const WordId word = word_of(stored[start]), next = word_of(stored[start + 1]);
    if ((sieve[sieve_place(word)] & kWord) | (sieve[sieve_place(word, next)] & kPair)) {
      add_steps_from(start, stored);
    }
  }
  if (sieve[sieve_place(word_of(stored[last]))] & kWord) add_steps_from(last, stored);
  return steps_;
}

void StepFinder::add_steps_from(std::uint32_t start, Tokens stored) {
  std::uint32_t node = 0;
  for (Token token : stored.subspan(start)) {
    node = children_->find(pair_key(node, word_of(token)));
    if (node == kAbsent) break;
    for (std::uint32_t k = node_uses_[node].begin; k < node_uses_[node].end; ++k) {
      const QueryRules::Use& use = query_rules_.uses()[k];
      Span span{start + use.prefix, start + use.prefix + use.words};
      if (query_rules_.spares_names() && holds_name(stored, span)) continue;
      // Steps arrive nearly in order.
      auto place = steps_.end();
      while (place != steps_.begin() && place[-1].stored.end > span.end) --place;
      steps_.insert(place, {span, use.query, use.rule});
    }
  }
}

}  // namespace paramatch
