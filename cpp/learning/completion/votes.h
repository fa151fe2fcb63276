// What each source of evidence says of the word that follows a prefix.
#pragma once

#include "learning/completion/prefix.h"

namespace paramatch::learning::completion {

// Each is a distribution over the next word.
enum Poll {
  // What follows in the precedents, after the prefix's last one, two and four words.
  kAfterOne,
  kAfterTwo,
  kAfterFour,
  kAttended,   // weighted by the attention on the source word that it leads to
  kAnchored,   // where the word before translates the same source word as the prefix's last
  kAfterSkip,  // where all but the last word are alike
  kInJob,
  kAttendedInJob,
  kInSuggestion,
  kInPrefix,  // what followed earlier in this translation
  // What follows in a sample of all the base memory's targets.
  kLongContext,
  kShortContext,
  kGrounded,  // those samples in which it leads to a word that this source has still open
  kPolls
};

struct Votes {
  int word = kEnd;
  std::array<float, kPolls> shares{};
  int context = 0, suggestion_context = 0;  // the most words that a voter has before it too
  float similarity = 0;                     // of the nearest voter that has two such words
  float contained = 0;    // likewise, the most that one has of its source in this one
  float translation = 0;  // a rough chance by the source's words alone
  std::array<float, 4> gaps{}, casings{};
};

class Ballot {
 public:
  Ballot(const Prefix& prefix, Evidence& evidence);

  // A value shares the votes for any value.
  Votes votes_for(int word, const Evidence& evidence) const;

  std::vector<Votes> all;              // of each word that has any
  std::array<float, kPolls> totals{};  // the weight that each poll rests on
  int context = 0, sampled_context = 0;

 private:
  Votes& of(int word);
  void add(Votes& votes, Poll poll, float weight);
  void poll_voters(const Prefix& prefix, const Evidence& evidence);
  void poll_suggestion(const Prefix& prefix, const Evidence& evidence);
  void poll_prefix(const Prefix& prefix, const Evidence& evidence);
  void poll_targets(const Prefix& prefix, Evidence& evidence);

  std::vector<int> places_;  // in `all`, from 1, by word
};

}  // namespace paramatch::learning::completion
