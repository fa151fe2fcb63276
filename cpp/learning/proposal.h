// The decoder's suggestion for one match, cut into changes that can be made or left one by one.
#pragma once

#include "decoder.h"

namespace paramatch::learning {

// New words for one stretch of the stored target.
struct Hunk {
  Range target;
  std::vector<Piece> pieces;
  DifferenceSet differences = 0;
  Range phrase{};  // the query's words that it translates
  uint32_t unit = kNoUnit;
  bool glossary = false;
};

// The hunks of differences that depend on each other. It has none if the target is right as it is.
struct Change {
  DifferenceSet differences = 0;
  std::vector<Hunk> hunks{};
  Scores scores{};
  float least_forward = 0, least_count = 9;  // logarithms, over its phrase pairs
  float stale = 0, fresh = 0, old_fluency = 0, new_fluency = 0;
  int stored_words = 0, query_words = 0, old_words = 0, new_words = 0, literals = 0;
  float stored_rarity = 0, query_rarity = 0, unlinked_rarity = 0;
  std::vector<int> untranslated{};  // query words that it copies or skips for want of a translation
  bool from_glossary = false;       // a term of the user's is in it
  bool only_terms = false;          // and all that it replaces and brings is a term

  float gain = 0;  // the edits that it is expected to save
  float risk = 0;  // the chance that it adds to them
  bool accepted = false;
};

struct Proposal {
  Proposal(Query& query, const Comparison& comparison, float similarity);

  // The target with its literals carried over, and the changes for which `made(k)` holds.
  template <class Made>
  Sequence with(Made made) const {
    std::vector<const Hunk*> hunks;
    for (int k = 0; k < length(changes); ++k) {
      if (!made(k)) continue;
      for (const Hunk& hunk : changes[k].hunks) hunks.push_back(&hunk);
    }
    return patched(std::move(hunks));
  }

  Sequence stored, carried;
  std::vector<Sequence> guesses;  // the best path's words, then those of some other good paths
  std::vector<Change> changes;
  Scores scores;
  float score = 0, similarity;
  int query_size, source_size;

 private:
  Sequence patched(std::vector<const Hunk*> hunks) const;

  Sequence parts_;  // like `carried`, with compounds in parts
};

}  // namespace paramatch::learning
