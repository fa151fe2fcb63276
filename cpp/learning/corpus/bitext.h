// A memory's units as word ids, with the links between the two sides.
#pragma once

#include "learning/corpus/companions.h"
#include "learning/corpus/compound_parts.h"
#include "learning/corpus/digit_forms.h"

namespace paramatch::learning {

struct UnitText {
  int64_t id = 0;
  Text source, target;
  uint32_t date = 0;  // seconds since 1970, or 0 if it is not known
};

using UnitNumbers = std::vector<uint32_t>;  // positions in a bitext, ascending

// Whether a pair with these numbers of tokens is neither empty, too long nor lopsided.
bool is_learnable(int source_size, int target_size);

// By word.
struct WordCounts {
  std::vector<size_t> seen, unlinked;
};

class Bitext {
 public:
  explicit Bitext(Tokenizers tokenizers) : vocabulary(std::move(tokenizers)) {}

  // False if the unit is not learnable. Ids must ascend.
  bool add(UnitText unit);
  // Quicker than one by one. It takes their texts.
  void add_all(std::span<UnitText> units);
  void link(size_t unit, const Links& links);
  // Adds the links that the aligners leave out.
  void complete_links(std::span<CorpusToken> source, std::span<CorpusToken> target) const {
    compound_parts.attach(source, target, vocabulary);
    companions.attach(source, target);
  }
  void complete_links(size_t unit) {
    complete_links(tokens_of(kSource, unit), tokens_of(kTarget, unit));
  }
  // Leaves no text of the other units. They keep their positions, and the words their ids.
  void keep_text_of(const UnitNumbers& units);
  // Just these units, with the same word ids.
  Bitext only(const UnitNumbers& units) const;

  size_t size() const { return ids.size(); }
  UnitNumbers all_units() const;
  WordCounts count_target_words() const;
  // Some of these units, in a random order, until their targets have so many tokens.
  UnitNumbers shuffled(UnitNumbers units, size_t most_tokens) const;
  // Likewise in their own order, for counts that gain little from more text.
  UnitNumbers sample(UnitNumbers units, size_t most_tokens) const;
  // A kBoundary follows its end.
  Sentence side(int which, size_t unit) const {
    const uint32_t start = starts[which][unit];
    return {tokens[which].data() + start, static_cast<int>(starts[which][unit + 1] - start - 1)};
  }
  Sentence source(size_t unit) const { return side(kSource, unit); }
  Sentence target(size_t unit) const { return side(kTarget, unit); }

  template <class Archive>
  void fields(Archive& archive) {
    archive(vocabulary, ids, dates, tokens[0], tokens[1], starts[0], starts[1], date_example_unit,
            digit_forms, companions, compound_parts);
  }

  Vocabulary vocabulary;
  std::vector<int64_t> ids;
  std::vector<uint32_t> dates;
  std::array<std::vector<CorpusToken>, 2> tokens;
  std::array<std::vector<uint32_t>, 2> starts{{{0}, {0}}};
  int64_t date_example_unit = 0;  // the id of the last whose target has a full date in words
  DigitForms digit_forms;
  Companions companions;
  CompoundParts compound_parts;

 private:
  bool add(const UnitText& unit, SegmentPair pair);
  std::span<CorpusToken> tokens_of(int which, size_t unit) {
    return {&tokens[which][starts[which][unit]], static_cast<size_t>(side(which, unit).size)};
  }
};

}  // namespace paramatch::learning
