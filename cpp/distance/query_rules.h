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
    bool is_word = false;        // whether the whole stored side is one word
    std::uint32_t key = 0;       // its place in stored_words() or stored_phrases()
  };

  // `present`, if given, is false for stored phrases that no segment has.
  QueryRules(const RuleSet& rules, Tokens query, const RuleFilter& filter,
             const std::vector<bool>* present = nullptr);

  // Sorted by stored phrase.
  const std::vector<Use>& uses() const { return uses_; }
  std::span<const std::uint64_t> stored_words() const { return stored_words_; }
  std::span<const std::uint64_t> stored_phrases() const { return stored_phrases_; }

  // Every step between `stored` and the query, sorted by stored end.
  void find_steps(Tokens stored, std::vector<Step>& steps) const;

 private:
  static constexpr std::size_t kSieveSize = 1 << 12;
  enum Sieved : std::uint8_t { kWord = 1, kPair = 2 };
  static std::size_t sieve_place(WordId word) { return word % kSieveSize; }
  static std::size_t sieve_place(WordId first, WordId second) {
    return sieve_place(first * 0x9E5 + second);
  }

  void add_steps_from(std::uint32_t start, Tokens stored, std::vector<Step>& steps) const;
  std::uint32_t add_node(const RuleSet& rules, PhraseId phrase);

  bool guards_;
  std::vector<Use> uses_;
  std::vector<std::uint64_t> stored_words_, stored_phrases_;
  // The few phrases that matter, as a trie small enough for the processor's cache.
  FlatMap children_;
  std::vector<Span> node_uses_{Span{}};
  // The words that are a whole phrase and the pairs that begin one. It spares most hash probes.
  std::vector<std::uint8_t> sieve_;
};

}  // namespace paramatch
