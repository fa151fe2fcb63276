// The linear model that weighs one wording of a suggestion against another.
#pragma once

#include <array>
#include <numeric>

namespace paramatch::learning {

enum Feature {
  // Of every word in its context.
  kLanguage,
  kUnseenPair,
  kSeenTriple,
  kPairInMatches,
  kClassLanguage,
  kNewCompound,
  kNewHead,
  kNoHead,
  // Of the end of a clause.
  kClosed,
  kUnclosed,
  kOrphan,
  // Of a phrase pair.
  kPhrase,
  kForward,
  kForwardInKin,
  kLexicalForward,
  kLexicalBackward,
  kLogCount,
  kSeenOnce,
  kKinship,
  kLooseEdge,
  kNoWords,
  kWordsCovered,
  kNewWords,
  kWordsInMatches,
  kGuessedFromStem,
  kGlossary,
  // Of a query word that has no phrase pair.
  kSkipped,
  kSkippedRarity,
  kCopiedWord,
  kCopiedName,
  kCopiedMark,
  // Of a phrase in this match.
  kReused,
  kReplaced,
  kRetranslated,
  kUnlinkedCovered,
  kHoles,
  // Of the stored target's words.
  kKept,
  kKeptStale,
  kKeptLoose,
  kKeptLooseRarity,
  kDroppedFresh,
  kDroppedRarity,
  kOtherForm,
  kAddedCloser,
  // Of the order.
  kJumps,
  kQueryWordsJumped,
  kTargetWordsJumped,
  kInversion,
  // Of the match as a whole.
  kDiffering,
  kRemoved,
  kNotRendered,
  kFeatures
};

struct Scores : std::array<float, kFeatures> {
  Scores() : std::array<float, kFeatures>{} {}

  Scores& operator+=(const Scores& other) {
    for (int k = 0; k < kFeatures; ++k) (*this)[k] += other[k];
    return *this;
  }
  float dot(const Scores& other) const {
    float lanes[4] = {};
    for (int k = 0; k < kFeatures; ++k) lanes[k % 4] += (*this)[k] * other[k];
    return lanes[0] + lanes[1] + lanes[2] + lanes[3];
  }
};

// Where tuning on a memory starts, and what it is drawn back to.
Scores usual_weights();

}  // namespace paramatch::learning
