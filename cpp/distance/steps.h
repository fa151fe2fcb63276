// Finds where the rules of one query apply in stored segments.
#pragma once

#include <optional>

#include "distance/query_rules.h"

namespace paramatch {

class StepFinder {
 public:
  explicit StepFinder(const QueryRules& query_rules) : query_rules_(query_rules) {}

  const QueryRules& query_rules() const { return query_rules_; }

  // Every step between `stored` and the query, sorted by stored end. They last until the next call.
  std::span<const Step> find(Tokens stored);

 private:
  static constexpr std::size_t kSieveSize = 1 << 12;
  enum Sieved : std::uint8_t { kWord = 1, kPair = 2 };
  static std::size_t sieve_place(WordId word) { return word % kSieveSize; }
  static std::size_t sieve_place(WordId first, WordId second) {
    return sieve_place(first * 0x9E5 + second);
  }

  // At first use, as many searches find no segment worth a look.
  void index_phrases();
  std::uint32_t add_node(PhraseId phrase);
  void add_steps_from(std::uint32_t start, Tokens stored);

  const QueryRules& query_rules_;
  // The few phrases that matter, as a trie small enough for the processor's cache.
  std::optional<FlatMap> children_;
  std::vector<Span> node_uses_;
  // The words that are a whole phrase and the pairs that begin one. It spares most hash probes.
  std::vector<std::uint8_t> sieve_;
  std::vector<Step> steps_;
};

}  // namespace paramatch
