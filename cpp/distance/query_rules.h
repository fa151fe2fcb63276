// The rules that one query can use, arranged to be found quickly in stored segments.
#pragma once

#include "distance/alignment.h"

namespace paramatch {

class QueryRules {
 public:
  // A rule whose query side, with its context, occurs in the query.
  struct Use {
    PhraseId stored;
    RuleId rule;
    Span query;                  // reduced
    std::uint8_t prefix, words;  // of the stored side: its context, and its reduced length
  };

  QueryRules(const RuleSet& rules, Tokens query, const RuleFilter& filter);

  // Sorted by stored phrase.
  const std::vector<Use>& uses() const { return uses_; }

  // Every step between `stored` and the query, sorted by stored end.
  void find_steps(Tokens stored, std::vector<Step>& steps) const;

 private:
  static constexpr std::size_t kSieveBits = 1 << 14;
  static std::size_t sieve_place(std::uint32_t node, WordId word) {
    return (word + node * 0x9E5) % kSieveBits;
  }

  std::uint32_t add_node(const RuleSet& rules, PhraseId phrase);

  bool guards_;
  std::vector<Use> uses_;
  // The few phrases that matter, as a trie small enough for the processor's cache.
  FlatMap children_;
  std::vector<Span> node_uses_{Span{}};
  // Rules out most absent edges without a hash probe.
  std::vector<std::uint8_t> sieve_;
};

}  // namespace paramatch
