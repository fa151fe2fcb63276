// The words that one translation may use, numbered, with the source words that call for each.
#pragma once

#include <deque>

#include "learning/model/memory_state.h"
#include "learning/model/output_word.h"

namespace paramatch::learning::completion {

// The end of the translation, which also stands before its start, and a stand-in for all values.
enum : int { kEnd, kAnyValue };

// How a word bears on the source word at `at`. Each figure is from 0 to 1.
struct Link {
  int at = 0;
  // The shares of that word's precedents in which this one ...
  float translates = 0;             // is linked to it
  float opens = 0;                  // is the first that is linked to it
  float precedes = 0;               // stands before that first one
  float in_job = 0;                 // is linked to it, among those of the job in hand
  float forward = 0, backward = 0;  // the lexicon's chances
  float resembles = 0;              // 1 for a copy, less for a cognate
};

struct TargetWord {
  WordId id = kUnknown;  // in the base memory's language models
  Text spelling;
  Casing casing = Casing::kLower;  // its usual one; kMixed if it is written only as it is spelled
  bool is_mark = false, is_modifier = false, is_value = false, is_function_word = false;
  int copy_of = -1;                         // a source position
  float expected = 0, expected_in_job = 0;  // its mean count in the precedents' targets
  int in_suggestion = 0;
  std::vector<Link> links{};
  bool has_lexicon_links = false;
  int rewritten = kEnd;  // of a source's value, the word that the target language writes for it

  Link& link_to(int at);
};

class WordList {
 public:
  // Both must outlive this.
  WordList(const MemorySet& memories, const Segment& source);

  int add(const OutputWord& word);
  int add(WordId word) { return add(OutputWord::of(statistics_.vocabulary(), word)); }
  // A token of a text in the target language, or of the source if it is copied.
  int add(const Segment& text, int at);
  // A number for the source's value at `at`, as `text` has it at `written`.
  int add_value(const Segment& text, int written, int at);
  // A word of the list that has this word's stem, or kEnd.
  int with_stem_of(WordId word) const { return by_stem_.get(statistics_.vocabulary().stem(word)); }

  int size() const { return length(words_); }
  TargetWord& operator[](int word) { return words_[word]; }
  const TargetWord& operator[](int word) const { return words_[word]; }
  // What contexts are compared by: all values are alike.
  int symbol(int word) const { return words_[word].is_value ? kAnyValue : word; }
  // Those whose first letter folds to this one.
  const std::vector<int>& starting(char32_t letter) const { return by_initial_.get(letter); }
  // With those of the lexicon, which are looked up at the first call.
  const std::vector<Link>& all_links(int word);

 private:
  int append(uint64_t key, TargetWord word);

  const Statistics& statistics_;
  const Segment& source_;
  std::deque<TargetWord> words_;
  Table<int> numbers_, by_stem_;
  Table<std::vector<int>> by_initial_;
};

}  // namespace paramatch::learning::completion
