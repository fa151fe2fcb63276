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
  kClassPairInMatches,
  kEndingPairInMatches,
  kClassLanguage,
  kNewCompound,
  kNewHead,
  kNoHead,
  kJoint,  // how ill it meets the word before, by its first letter or as a clash
  // Of words that lie further apart.
  kAgreement,
  kParticlePresent,
  kParticleMissing,
  kParticleWithoutVerb,
  // Of a phrase pair.
  kPhrase,
  kForward,
  kForwardByRelevance,
  kLexicalForward,
  kLexicalBackward,
  kLogCount,
  kSeenOnce,
  kRelevance,
  kUnlinkedEdge,
  kNoWords,
  kWordsCovered,
  kNewWords,
  kWordsInMatches,
  kGuessedFromStem,
  kGlossary,
  kNewest,
  kAgainstJob,
  kWordsLeftOut,
  kGapWords,
  // Of a query word that is skipped or copied.
  kSkipped,
  kSkippedRarity,
  kCopiedWord,
  kCopiedName,
  kCopiedMark,
  // Of a phrase in this match.
  kReused,
  kReplaced,
  kEndsAlike,
  kRetranslated,
  kUnlinkedCovered,
  kHoles,
  // Of the stored target's words.
  kKept,
  kKeptChanged,
  kKeptUnlinked,
  kKeptUnlinkedRarity,
  kKeptUnexplained,
  kKeptCalledFor,
  kDroppedUnchanged,
  kDroppedRarity,
  kOtherForm,
  kAddedParticle,
  // Where the match is close: words that go or come without a cause, and kAgreement again.
  kCloseTouched,
  kCloseAdded,
  kCloseAgreement,
  // Of the order.
  kJumps,
  kQueryWordsJumped,
  kTargetWordsJumped,
  kInversion,
  // Of the match as a whole.
  kDiffering,
  kRemoved,
  kNotRendered,
  kFeatureCount
};

constexpr int kFluencyFeatureCount = kAgreement;

struct Features : std::array<float, kFeatureCount> {
  Features() : std::array<float, kFeatureCount>{} {}

  Features& operator+=(const Features& other) {
    for (int k = 0; k < kFeatureCount; ++k) (*this)[k] += other[k];
    return *this;
  }
  float dot(const Features& other) const {
    float lanes[4] = {};
    for (int k = 0; k < kFeatureCount; ++k) lanes[k % 4] += (*this)[k] * other[k];
    return lanes[0] + lanes[1] + lanes[2] + lanes[3];
  }
};

// Where tuning on a memory starts, and what it is drawn back to.
Features default_weights();

}  // namespace paramatch::learning
