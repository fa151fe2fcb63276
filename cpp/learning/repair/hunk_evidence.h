// What the forests are told of new words for one stretch of a stored target.
#pragma once

#include "learning/repair/options.h"

namespace paramatch::learning {

struct HunkEvidence {
  using Fluency = std::array<float, kFluencyFeatureCount>;

  // Nothing shows where its words belong. It translates an unchanged word of which the stored
  // target had nothing, or replaces an auxiliary that stands apart from its verb.
  bool has_no_firm_place = false;
  // One word replaces another and has its ending, so it fits though the memory lacks it there.
  bool inflects_alike = false;

  void add_phrase(const Option& option);
  // The `fresh` words of the suggestion `written` replace the `old` ones of the stored target.
  void add_words(const Query& query, const Comparison& comparison, Range old,
                 std::span<const OutputWord> written, Range fresh);

  // Of its phrase pairs. Chances and counts are logarithms.
  int phrases = 0, longest_phrase = 0;
  float least_forward = 0, least_by_relevance = 0, least_count = 9, least_relevance = 9;
  float least_lexical = 0;
  // Of its words and the one after them.
  Fluency fluency{}, least_fluency{};
  int first_order = 0, last_order = 0;  // of the longest n-gram that the memory has
  bool follows_inflected = false;       // a word with other forms
  float least_likeness = 1;             // of a pair of neighbours to one in the matches
  float agreement = 0;                  // also of the next words in their scope
  float small_words = 0, new_rarity = 0;
  float unexplained = 0;  // by the words that they are linked to, or by an old one
  float least_word_chance = 1, source_rarity = 0;  // by the words that they are linked to
  // Of the words that it replaces.
  float changed = 0, unchanged = 0, old_rarity = 0, old_fluency = 0, old_agreement = 0;
  float lost = 0;  // that translate no word that is gone, and come back in no form
  // Of its edges, where a small word is the likeliest to be wrong. The shares are of all targets.
  float first_share = 0, old_first_share = 0, share_before = 0, share_after = 0;
  float next_unchanged = 0, old_last_fluency = 0;
};

}  // namespace paramatch::learning
