// The places in a request's memories where a phrase of a text occurs.
#pragma once

#include "learning/model/memory_state.h"

namespace paramatch::learning {

struct Example {
  Sentence source, target;
  Range phrase;  // in its source
  int memory;
  uint32_t unit;                 // its position in the learned bitext, or among the recent units
  const Statistics* statistics;  // whose word ids its tokens have
  const SegmentPair* recent;     // null for a learned unit
  float relevance;               // from 0 to about 1: how like the text its source is

  // Where its phrase has the value that its target has at `j`, or -1.
  int source_of_value(int j) const;
};

// A text's phrases in one memory. It remembers what it has looked up.
class ExampleFinder {
 public:
  // `text` has the word ids of the base memory. Both must outlive this.
  ExampleFinder(const MemorySet& memories, int memory, const Segment& text);

  // Units near this one probably come from its document, and so are more relevant.
  void prefer_units_near(int64_t id);

  uint32_t count(Range phrase);  // at least the occurrences that there are
  // Appends up to `limit` learned occurrences, evenly spread, and the newest few recent ones.
  void sample(Range phrase, uint32_t limit, std::vector<Example>& out);
  // Likewise for a word that differs from the one at `at` only in its ending.
  void sample_relative(int at, uint32_t limit, std::vector<Example>& out);

  int64_t id_of(const Example& example) const;
  // Greater for a newer unit.
  uint64_t age_order(const Example& example) const;

 private:
  // The rarity of the text's words, by the low bits of their ids in one vocabulary.
  struct Profile {
    std::array<uint8_t, 2048> rarities{};
    float total = 1;

    void add(WordId word, const Statistics& statistics);
  };
  struct Occurrences {
    bool located = false;
    SuffixArray::Found learned;
    std::vector<uint32_t> recent;  // units that may have it, oldest first
  };

  const Occurrences& locate(Range phrase);
  void sample_learned(SuffixArray::Found found, uint32_t limit, std::vector<Example>& out);
  void sample_recent(Range phrase, const std::vector<uint32_t>& units, std::vector<Example>& out);
  float overlap(Sentence source, const Profile& profile) const;

  const MemorySet& memories_;
  const MemoryState& state_;
  int memory_;
  const Segment& text_;
  std::vector<WordId> words_;   // in this memory's vocabulary
  std::vector<uint32_t> keys_;  // for its recent units
  Profile own_profile_, base_profile_;
  std::optional<uint32_t> home_;
  std::vector<Occurrences> occurrences_;
  std::vector<SuffixArray::Place> places_;
  std::vector<std::shared_ptr<const SegmentPair>> aligned_;  // that examples point into
};

}  // namespace paramatch::learning
