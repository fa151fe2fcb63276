// The words typed so far: which source words they have covered, and their place in the suggestion.
#pragma once

#include "learning/completion/evidence.h"

namespace paramatch::learning::completion {

// For each source position, chances that the next word translates it.
struct Attention {
  // By a jump from the last word translated, over few words that are still to be translated.
  float ahead = 0, behind = 0;
  float staying = 0;    // it is that last word
  float leftmost = 0;   // little before it is still to be translated
  float ready = 0;      // by the order in which this memory translates such words
  float readiness = 0;  // the logarithm of that, before it is made a share
  float open = 1;       // how much of it is not covered
  float pending = 1;    // the chance that it was not left out, if it is open
  float near = 0;       // all of these together
};

struct Prefix {
  explicit Prefix(const Evidence& evidence);
  Prefix(const Prefix& before, int next, Evidence& evidence);

  // The word so many before the last.
  int back(int steps) const { return steps < size() ? words[size() - 1 - steps] : kEnd; }
  int size() const { return length(words); }

  std::vector<int> words;
  std::vector<Attention> attention;
  int last = -1;              // the source position that was most probably translated last
  float last_link = 0;        // the chance that the last word translates a source word
  float remaining = 0;        // source words still to be translated
  float remaining_ahead = 0;  // those after the last that was
  // The edit distance from each beginning of the suggestion. Older edits count for less.
  std::vector<float> distances;

 private:
  void cover(Evidence& evidence, int word);
  void attend(const Evidence& evidence);
};

// For each source position, the chance that `word` translates it if it comes next. What they lack
// of 1 is the chance that it translates none.
std::vector<float> origins_of(int word, const Prefix& prefix, Evidence& evidence);

}  // namespace paramatch::learning::completion
