// A memory's words and spellings, numbered. Both are known by hash alone: the text stays on disk.
#pragma once

#include "support/flat_map.h"
#include "text/tokenizer.h"

namespace paramatch {

// A token together with its spelling. A stored segment is a list of these.
using FormId = std::uint32_t;

// A segment's forms take two bytes each if they are among the first seen, as most are, and else
// four: the high half comes first, with the top bit set.
using FormCode = std::uint16_t;
using FormCodes = std::span<const FormCode>;

// Past the last whole form, nothing is counted.
std::size_t count_forms(FormCodes codes);

struct Segment {
  std::vector<Token> tokens;
  std::vector<Spelling> spellings;  // one more than tokens
};

// Thread-safe. Numbers never change once given.
class Lexicon {
 public:
  // With `mark_names`, words capitalised in the middle of running text become names.
  explicit Lexicon(bool mark_names) : mark_names_(mark_names) {}

  WordId add_word(std::string_view folded);
  void add_segment(std::span<const Word> words, std::vector<FormCode>& forms);
  // Adds nothing, so that queries do not grow the lexicon.
  Segment look_up(std::span<const Word> words) const;

  void append_tokens(FormCodes forms, std::vector<Token>& tokens) const;
  void spell(FormCodes forms, std::vector<Spelling>& spellings) const;

  std::size_t word_count() const;
  std::size_t form_count() const;

  void save(ArchiveWriter& out) const;
  void load(ArchiveReader& in);

 private:
  bool mark_names_;
  mutable std::mutex mutex_;
  FlatMap word_ids_, form_ids_;
  std::vector<Token> tokens_;  // by form
  std::vector<Spelling> spellings_;
};

}  // namespace paramatch
