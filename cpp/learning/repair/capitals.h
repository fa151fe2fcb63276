// A heading may be in capitals in the query and not in its match, or the reverse.
#pragma once

#include "learning/repair/comparison.h"

namespace paramatch::learning {

// A few abbreviations in a row are not.
bool is_in_capitals(const Segment& text);

class Capitals {
 public:
  Capitals(const Query& query, const Comparison& comparison);

  bool are_wanted() const { return are_wanted_; }
  // Whether the words that the target keeps must gain or lose them.
  bool change() const { return change_; }
  // Small letters are a guess, as capitals hide names and may lack accents. So is a label of a word
  // or two, which may be a keyword, and a heading with a date, which keeps its own letters.
  bool are_sure() const { return are_sure_; }
  // In capitals, unless its own letters matter.
  Text raised(const OutputWord& word) const;
  // A word of the target after the change, as it is within a sentence.
  Text spelling(int j) const;

 private:
  int copy_in_query(uint32_t identity) const;

  const Query& query_;
  const Comparison& comparison_;
  const Tokenizer& language_;
  bool are_wanted_, change_, are_sure_;
};

}  // namespace paramatch::learning
