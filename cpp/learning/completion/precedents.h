// The units that share wording with a source, however little.
#pragma once

#include "learning/model/phrase_table.h"

namespace paramatch::learning::completion {

struct Precedent {
  Example example;
  bool in_job = false;
  int age = -1;  // how many units the job has gained since, if it is the job's
};

// For each phrase of the source the few units most like the source that have it, those most like it
// overall, and the newest of the job in hand. It owns what they point into.
class Precedents {
 public:
  Precedents(const MemorySet& memories, const Segment& source);

  const std::vector<Precedent>& all() const { return chosen_; }
  OutputWord word_of(const Example& example, int j) const { return table_.word_of(example, j); }

 private:
  void add_by_phrases();
  void add_recent(int memory);
  void choose(const Example& example);
  bool is_of_job(const Example& example) const;

  const MemorySet& memories_;
  const Segment& source_;
  PhraseTable table_;
  std::vector<std::shared_ptr<const SegmentPair>> aligned_;
  Table<int> places_;  // in `chosen_`, from 1
  std::vector<Precedent> chosen_;
};

}  // namespace paramatch::learning::completion
