// The decoder's best output for one match, cut into changes that can be made or left one by one.
#pragma once

#include "learning/repair/decoder.h"
#include "learning/repair/hunk_evidence.h"

namespace paramatch::learning {

// New words for one stretch of the stored target.
struct Hunk {
  Range target;
  std::vector<OutputWord> words;
  DifferenceSet differences = 0;
  Range phrase{};  // the query's words that it translates
  UnitRef unit{};
  int written = 0;  // the words of the whole path that come before it
  HunkEvidence evidence{};
  bool attested = false;  // see attestation.h
  bool sure = false;
  bool keeps_ending = false;         // of the one word that it replaces, which agreed
  std::optional<int> disagreeing{};  // a stored word that may not agree with it
};

// The hunks of differences that depend on each other. It has none if the decoder changes nothing.
struct Change {
  DifferenceSet differences = 0;
  std::vector<Hunk> hunks{};

  // What the confidence model is told of it.
  Features features{};
  float least_forward = 0, least_count = 9;  // logarithms, over its phrase pairs
  float changed = 0, unchanged = 0, old_fluency = 0, new_fluency = 0;
  int unseen_pairs = 0;  // of neighbouring words, in its hunks and at their edges
  int stored_words = 0, query_words = 0, old_words = 0, new_words = 0, values = 0;
  int negations = 0;  // that come or go
  float stored_rarity = 0, query_rarity = 0, unlinked_rarity = 0;
  bool has_term = false;    // of the glossary
  bool only_terms = false;  // all that it replaces and brings is a term
  bool in_job = false;      // all its phrase pairs are the job's
  bool is_alone = false;    // the rest of a whole sentence needs one more at most
  bool is_usual = true;     // all its translations are
  bool blocked = false;     // by the user

  // See accounting.h.
  DifferenceSet incomplete = 0;
  bool attested = false;
  float least_link_chance = 1;
  int decisive_words = 0;
  float old_wording_chance = 0;

  // What the confidence model says.
  float gain = 0;  // the edits that it is expected to save
  float risk = 0;  // the chance that it, or a hunk of it, adds to them
  bool accepted = false;
  bool required = false;  // the ranker may not withdraw it

  bool replaces(int j) const {
    return std::ranges::any_of(hunks, [&](const Hunk& hunk) { return hunk.target.contains(j); });
  }
  template <class Test>
  bool brings(Test test) const {
    return std::ranges::any_of(
        hunks, [&](const Hunk& hunk) { return std::ranges::any_of(hunk.words, test); });
  }
  bool has_evidence() const { return attested && !incomplete; }
  // A few words have changed, and without this the target says what the query does not.
  bool is_necessary() const {
    constexpr int kMostWords = 3;
    constexpr float kMostChanceOfOldWording = 0.05F;
    // Unless it takes the old wording away, an incomplete one leaves two meanings side by side.
    return attested && (!incomplete || old_words > 0) && decisive_words > 0 &&
           old_wording_chance < kMostChanceOfOldWording && is_usual &&
           std::max(stored_words, query_words) <= kMostWords;
  }
};

// The hunk of an accepted change that replaces the stored target's word at `j`, or nulls.
inline std::pair<Change*, Hunk*> made_hunk_at(int j, std::vector<Change>& changes) {
  for (Change& change : changes) {
    for (Hunk& hunk : change.hunks) {
      if (change.accepted && hunk.target.contains(j)) return {&change, &hunk};
    }
  }
  return {};
}

inline bool can_be_decoded(const Comparison& comparison, const Query& query) {
  return comparison.pair.aligned && query.segment.size() <= kMaxAlignedTokens &&
         (query.statistics.trained() || !query.terms.empty());
}

struct Hypothesis {
  // Unless `decode`, it only carries values over.
  Hypothesis(Query& query, const Comparison& comparison, float similarity, bool decode);

  // The target with its values carried over, and the hunks for which `made(change, hunk)` holds.
  template <class Made>
  Sequence with(Made made) const {
    std::vector<const Hunk*> hunks;
    for (const Change& change : changes) {
      for (const Hunk& hunk : change.hunks) {
        if (made(change, hunk)) hunks.push_back(&hunk);
      }
    }
    return patched(std::move(hunks));
  }
  Sequence without(const Change& left_out) const {
    return with([&](const Change& change, const Hunk&) { return &change != &left_out; });
  }
  Sequence without(const Hunk& left_out) const {
    return with([&](const Change&, const Hunk& hunk) { return &hunk != &left_out; });
  }

  // Its one or two changes are necessary, so the stored target would say what the query does not.
  bool is_forced() const {
    return !changes.empty() && std::ranges::all_of(changes, [](const Change& change) {
      return change.is_alone && change.is_necessary();
    });
  }

  Sequence stored, carried;
  std::vector<Sequence> samples;  // the best path's words, then those of some other good paths
  std::vector<Change> changes;
  Features features;
  float score = 0, similarity;
  int query_size, source_size;

 private:
  bool decode_as(Options::Manner manner, Query& query, const Comparison& comparison);
  bool is_accounted_for() const {
    return std::ranges::all_of(
        changes, [](const Change& change) { return change.has_evidence() && change.is_usual; });
  }
  Sequence patched(std::vector<const Hunk*> hunks) const;

  Sequence parts_;  // like `carried`, with compounds in parts
};

}  // namespace paramatch::learning
