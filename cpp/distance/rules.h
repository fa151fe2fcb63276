// Paraphrase rules, classified and reduced (Gupta 2015, 3.1.1). Their phrases are nodes of one
// trie, which every segment of a memory shares.
#pragma once

#include <unordered_set>

#include "support/flat_map.h"
#include "text/token.h"

namespace paramatch {

using PhraseId = std::uint32_t;
using RuleId = std::uint32_t;
using Phrase = std::span<const WordId>;

inline constexpr std::size_t kMaxPhraseWords = 32;

// The context that reduction strips from both sides.
struct Reduction {
  std::uint8_t prefix = 0, suffix = 0;

  Span within(Span whole) const { return {whole.begin + prefix, whole.end - suffix}; }
};

// Precondition: the phrases differ and neither is empty.
Reduction reduce(Phrase stored, Phrase query);

struct Rule {
  enum Flag : std::uint8_t {
    kNeedsConfirmation = 1,
    kGuarded = 2,
    // RuleSet::finish sets these two, which only save work.
    kImplied = 4,         // its table has it with less context too, so it adds no step
    kCoveredByWords = 8,  // its stored words alone cover as much, by themselves or by a rule
  };

  PhraseId stored, query;  // whole, with their context
  Reduction context;
  std::uint8_t flags, table;
};

// Which rules a search may use.
struct RuleFilter {
  bool enabled = true;
  bool guards = true;
  bool single_words = false;  // types 1 and 2 only
  std::vector<RuleId> banned;
};

class RuleSet {
 public:
  static constexpr PhraseId kRoot = 0;

  // Blocks come before the rules that they stop, and hold in both directions and in any context.
  void block(Phrase a, Phrase b);
  void add(Phrase stored, Phrase query, std::uint8_t flags, std::uint8_t table);
  // Ends building. Of equal rules the least restricted stays.
  void finish();

  std::size_t size() const { return rules_.size(); }
  const Rule& operator[](RuleId id) const { return rules_[id]; }
  int type(const Rule& rule) const;
  bool allows(const RuleFilter& filter, RuleId id) const;

  std::size_t phrase_count() const { return nodes_.size(); }
  PhraseId parent(PhraseId phrase) const { return nodes_[phrase].parent; }
  WordId last_word(PhraseId phrase) const { return nodes_[phrase].word; }
  std::uint32_t length(PhraseId phrase) const { return nodes_[phrase].length; }
  // kAbsent if no rule has this word at the start of a phrase.
  PhraseId phrase_of_word(WordId word) const { return children_.find(pair_key(kRoot, word)); }
  void expect_use(PhraseId phrase) const { prefetch(&nodes_[phrase]); }
  std::vector<WordId> reduced_words(PhraseId phrase, Reduction context) const;

  // Where a rule's reduced form lies, when its whole `phrase` starts at `start`.
  Span reduced_span(PhraseId phrase, Reduction context, std::size_t start) const {
    return context.within({narrow(start), narrow(start + length(phrase))});
  }

  Span rules_for_query_phrase(PhraseId phrase) const {
    return {query_offsets_[phrase], query_offsets_[phrase + 1]};
  }
  std::span<const RuleId> rules_for_stored_phrase(PhraseId phrase) const {
    return {by_stored_.data() + stored_offsets_[phrase],
            by_stored_.data() + stored_offsets_[phrase + 1]};
  }

  // Calls visit(start, phrase) for every phrase of the trie that occurs in `tokens`.
  template <class Visit>
  void for_each_phrase(Tokens tokens, Visit visit) const {
    if (rules_.empty()) return;
    for (std::size_t start = 0; start < tokens.size(); ++start) {
      PhraseId phrase = kRoot;
      for (Token token : tokens.subspan(start)) {
        phrase = children_.find(pair_key(phrase, word_of(token)));
        if (phrase == kAbsent) break;
        visit(start, phrase);
      }
    }
  }

  struct Occurrence {
    Span tokens;
    PhraseId phrase;
  };
  // The same for one query, whose phrases are not in the processor's cache: the misses of all its
  // positions overlap, and their rules are fetched too.
  std::vector<Occurrence> phrases_in_query(Tokens tokens) const;

  void save(ArchiveWriter& out) const;
  void load(ArchiveReader& in);

 private:
  struct Node {
    PhraseId parent;
    WordId word;
    std::uint32_t length;
  };

  PhraseId intern(Phrase words);
  // kAbsent if it is no phrase of the trie.
  PhraseId part_of(PhraseId phrase, Reduction without) const;
  const Rule* find(PhraseId stored, PhraseId query) const;
  void index_rules();
  // See Rule::Flag.
  bool is_implied(const Rule& rule) const;
  bool is_covered_by_words(const Rule& rule) const;

  std::vector<Node> nodes_{{kRoot, kUnknownWord, 0}};
  FlatMap children_;
  std::vector<Rule> rules_;  // sorted by query phrase
  std::vector<std::uint32_t> query_offsets_, stored_offsets_;
  std::vector<RuleId> by_stored_;
  std::unordered_set<Hash> blocked_;
};

inline bool holds_name(Tokens tokens, Span span) {
  return std::any_of(tokens.begin() + span.begin, tokens.begin() + span.end, is_name);
}

}  // namespace paramatch
