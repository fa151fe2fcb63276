// All that is gathered once for a segment: its words, and the targets that vote for the next one.
#pragma once

#include "learning/completion/assignment.h"
#include "learning/completion/model.h"
#include "learning/completion/word_list.h"
#include "learning/model/examples.h"

namespace paramatch::learning::completion {

constexpr int kMostSourceTokens = 400;  // the rest of a longer source is not read

class Precedents;
struct Precedent;

// A precedent's target, as a whole.
struct Voter {
  float similarity = 0;  // of its source, from 0 to 1
  float contained = 0;   // the share of its source that this one has, in phrases
  float weight = 0;
  bool in_job = false;
};

struct VoterToken {
  static constexpr int16_t kUnlinked = -1, kAbsent = -2;

  int word = kEnd, symbol = kEnd;
  uint16_t voter = 0;
  // The source position that it translates, or kAbsent if that word is not in this source.
  int16_t at = kUnlinked;
  int16_t heading = kUnlinked;  // the same, of the first linked token from this one on
  uint8_t run = 0;              // of words around `heading` that the two sources share
  Gap gap = Gap::kNone;
  Casing casing = Casing::kLower;
  bool shows_casing = false;  // its capitals are not due to its place or to its source's
};

struct SourceWord {
  float need = 1;    // the chance that it is translated at all
  float rarity = 1;  // from 0 to 1
  bool is_function_word = false;
  int first_alike = 0;   // the first position that has this word
  float precedents = 0;  // the summed weight of those that have it
  // The logarithm of the chance that it is translated before each word within kFarthestSwap.
  std::array<float, 2 * kFarthestSwap + 1> goes_before{};
  std::vector<int> words{};  // that precedents link to it or put before it, and its copies
};

// A translation of some source words that is to be preferred.
struct Term {
  // The glossary's, the job's latest of one word, or that of a stored segment inside the source.
  enum Origin { kGlossary, kJob, kSegment };

  Origin origin;
  Range source;
  std::vector<VoterToken> target;
};

struct Evidence {
  // The model is that of the base memory, and must outlive this.
  Evidence(const MemorySet& memories, const CompletionModel& model, const Assignment& assignment);
  Evidence(const Evidence&) = delete;

  const MemorySet memories;
  const Statistics& statistics;
  const CompletionModel& model;
  const Segment source;
  const SourceShapes shapes;
  WordList words;
  std::vector<SourceWord> source_words;
  std::vector<Voter> voters;
  // The voters' targets, each between two tokens that are kEnd.
  std::vector<VoterToken> tokens;
  Table<std::vector<int>> places;      // in `tokens`, by symbol; for kEnd, where each target starts
  std::vector<VoterToken> suggestion;  // with a last token that is kEnd; empty if there is none
  float similarity = 0;                // of the suggestion's match
  float best_similarity = 0;           // among the voters
  std::vector<Term> terms;
  std::vector<int> values;  // the words that write the source's values

 private:
  void read_source(const Assignment& assignment);
  void order_source();
  void add_voter(const Precedents& precedents, const Precedent& precedent);

  void normalise();
  std::vector<VoterToken> tokens_of(const Segment& target);
  // `target` is the example's, and `own` the place in its source of this source's word at `at`.
  void note_job_term(int at, int own, const Example& example, const VoterToken* target, int age);
  void find_terms(const std::vector<TermText>& glossary);

  struct JobTerm {
    int age = 200;  // older units do not overrule the memory
    std::vector<VoterToken> target;
  };

  std::vector<JobTerm> job_terms_;  // by source position
  std::vector<float> job_weights_;  // as SourceWord::precedents, in the job
};

}  // namespace paramatch::learning::completion
