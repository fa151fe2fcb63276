// The translation options for one stored target.
//
// The target's words and the query's differing words are laid out as one row of slots, in the order
// that the suggestion will probably have. An option fills some slots with some words, and a
// suggestion is a series of options that fills each slot once.
#pragma once

#include <deque>
#include <span>

#include "learning/repair/comparison.h"

namespace paramatch::learning {

// Bit d stands for difference d, and the last bit for all later ones too.
using DifferenceSet = uint64_t;
inline DifferenceSet only(int difference) { return DifferenceSet{1} << std::min(difference, 63); }

struct Option {
  enum Action : uint8_t { kKeep, kDrop, kInflect, kAddParticle, kTranslate };
  // The cost of coming before `slot`, whose query word is next to this option's.
  struct Neighbour {
    int slot = -1;
    float log_chance = 0;
  };

  Action action;
  int slot;             // the first that it fills
  uint64_t filled = 1;  // counted from `slot`
  int target = -1;      // the word that it keeps, drops or inflects
  OutputWord output{};  // what a kept or inflected word becomes
  const Translation* translation = nullptr;
  Range phrase{};
  int needs = -1;  // a slot that must be filled first
  std::array<Neighbour, 2> neighbours{};
  DifferenceSet differences = 0;
  Features features{};

  float link_chance(int at) const { return translation->link_chances[at - phrase.begin]; }
  std::span<const OutputWord> words() const {
    if (translation) return translation->words;
    return {&output, action == kDrop ? 0U : 1U};
  }
};

struct Slot {
  bool in_query;
  int at;
};

struct Options {
  // A careful reviser takes no word away that translates none of the differences, leaves no new
  // word untranslated that mostly has a translation, and uses no unusual one.
  enum Manner { kFree, kCareful };

  Options(Query& query, const Comparison& comparison, Manner manner = kFree);
  // For a second thread: looks up, from the last, the phrases that the first has not begun.
  static void look_up_backwards(Query& query, const Comparison& comparison);

  bool is_close = false;  // as the comparison is
  bool is_careful = false;
  bool has_final_mark = false;  // in the last slot, which is then filled last
  std::vector<Slot> slots;
  std::vector<Option> all;
  std::vector<int> nearest;          // for each target word, the difference that it is nearest to
  std::deque<Translation> composed;  // translations that hold some of the target's own words
  Features fixed;                    // what every suggestion from this match scores

 private:
  Options() = default;
};

}  // namespace paramatch::learning
