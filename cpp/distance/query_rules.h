// The rules that one query can use.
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
    bool covers;                 // query positions that no single word of it does
    bool is_word = false;        // whether the whole stored side is one word
    std::uint32_t key = 0;       // its place in stored_words() or stored_phrases()

    int growth() const { return int(query.size()) - words; }
  };

  // `present`, if given, is false for stored phrases that no segment has.
  QueryRules(const RuleSet& rules, Tokens query, const RuleFilter& filter,
             const std::vector<bool>* present = nullptr);

  // Sorted by stored phrase.
  const std::vector<Use>& uses() const { return uses_; }
  std::span<const std::uint64_t> stored_words() const { return stored_words_; }
  std::span<const std::uint64_t> stored_phrases() const { return stored_phrases_; }

  const RuleSet& rules() const { return rules_; }
  bool spares_names() const { return guards_; }

 private:
  const RuleSet& rules_;
  bool guards_;
  std::vector<Use> uses_;
  std::vector<std::uint64_t> stored_words_, stored_phrases_;
};

}  // namespace paramatch
