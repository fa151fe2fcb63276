// The units that can tell how a pair's source phrases are translated.
#pragma once

#include "learning/model/phrase_table.h"

namespace paramatch::learning {

// A unit never vouches for itself, and one that a memory repeats counts once.
class Evidence {
 public:
  // Both must outlive this.
  Evidence(const MemorySet& memories, const SegmentPair& pair);

  // Whether the lexicon has counted this very pair's links.
  bool is_learned() const { return is_learned_; }
  uint32_t count(Range phrase) { return table_.count(phrase); }
  // They last until the next call.
  const std::vector<Example>& examples(Range phrase, uint32_t limit);
  // The tokens of the pair's target that have the example's target word `j`, in any form or in a
  // compound. None if it lacks the word.
  Range find_in_target(const Example& example, int j) const;
  OutputWord word_of(const Example& example, int j) const { return table_.word_of(example, j); }

 private:
  bool is_own(const Example& example) const;

  const SegmentPair& pair_;
  PhraseTable table_;
  std::vector<Example> examples_;
  Text folded_target_;
  bool is_learned_ = false;
};

}  // namespace paramatch::learning
