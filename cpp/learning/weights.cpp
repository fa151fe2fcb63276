#include "weights.h"

namespace paramatch::learning {

Scores usual_weights() {
  Scores weights;
  weights[kLanguage] = 0.5F;
  weights[kUnseenPair] = -0.2F;
  weights[kSeenTriple] = 0.0F;
  weights[kPairInMatches] = 0.5F;
  weights[kPhrase] = -0.2F;
  weights[kForward] = 0.3F;
  weights[kForwardInKin] = 0.4F;
  weights[kLexicalForward] = 0.15F;
  weights[kLexicalBackward] = 0.3F;
  weights[kLogCount] = 0.1F;
  weights[kSeenOnce] = -0.3F;
  weights[kKinship] = 0.5F;
  weights[kLooseEdge] = -0.3F;
  weights[kNoWords] = -0.5F;
  weights[kWordsCovered] = 0.0F;
  weights[kNewWords] = 1.2F;
  weights[kWordsInMatches] = 0.5F;
  weights[kGuessedFromStem] = -1.0F;
  weights[kGlossary] = 30.0F;
  weights[kSkipped] = -2.0F;
  weights[kSkippedRarity] = -6.0F;
  weights[kCopiedWord] = -2.0F;
  weights[kCopiedName] = 0.0F;
  weights[kCopiedMark] = -1.0F;
  weights[kReused] = 0.5F;
  weights[kReplaced] = -1.0F;
  weights[kRetranslated] = 0.3F;
  weights[kUnlinkedCovered] = -0.5F;
  weights[kHoles] = -1.0F;
  weights[kKept] = 1.2F;
  weights[kKeptStale] = -1.5F;
  weights[kKeptLoose] = 0.0F;
  weights[kKeptLooseRarity] = 0.0F;
  weights[kDroppedFresh] = -2.0F;
  weights[kDroppedRarity] = -4.0F;
  weights[kOtherForm] = -1.5F;
  weights[kJumps] = -0.3F;
  weights[kQueryWordsJumped] = -0.2F;
  weights[kTargetWordsJumped] = -0.3F;
  weights[kInversion] = 0.5F;
  weights[kDiffering] = 0.0F;
  weights[kRemoved] = -0.1F;
  weights[kNotRendered] = -3.0F;
  return weights;
}

}  // namespace paramatch::learning
