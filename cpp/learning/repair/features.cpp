#include "learning/repair/features.h"

namespace paramatch::learning {

Features default_weights() {
  Features weights;
  weights[kLanguage] = 0.85F;
  weights[kUnseenPair] = -0.3F;
  weights[kSeenTriple] = -0.4F;
  weights[kPairInMatches] = 3.2F;
  weights[kClassPairInMatches] = 1.55F;
  weights[kEndingPairInMatches] = 1.3F;
  weights[kAgreement] = 1.25F;
  weights[kClassLanguage] = 0.5F;
  weights[kNewCompound] = 0.85F;
  weights[kNewHead] = -2.3F;
  weights[kNoHead] = -20.0F;
  weights[kParticlePresent] = 2.1F;
  weights[kParticleMissing] = -2.1F;
  weights[kParticleWithoutVerb] = -3.1F;
  weights[kPhrase] = -0.3F;
  weights[kForward] = 0.3F;
  weights[kForwardByRelevance] = 2.25F;
  weights[kLexicalForward] = 0.05F;
  weights[kLexicalBackward] = 0.75F;
  weights[kLogCount] = 0.05F;
  weights[kSeenOnce] = -1.85F;
  weights[kRelevance] = -0.05F;
  weights[kUnlinkedEdge] = 0.3F;
  weights[kNoWords] = -1.0F;
  weights[kWordsCovered] = 0.95F;
  weights[kNewWords] = 1.45F;
  weights[kWordsInMatches] = -1.7F;
  weights[kGuessedFromStem] = -2.25F;
  weights[kGlossary] = 30.0F;
  weights[kNewest] = 0.1F;
  weights[kAgainstJob] = -20.0F;
  weights[kWordsLeftOut] = -1.65F;
  weights[kGapWords] = -0.8F;
  weights[kJoint] = 1.15F;
  weights[kSkipped] = -5.7F;
  weights[kSkippedRarity] = -8.8F;
  weights[kCopiedWord] = -1.8F;
  weights[kCopiedName] = 0.05F;
  weights[kCopiedMark] = -1.0F;
  weights[kReused] = 0.1F;
  weights[kReplaced] = -0.4F;
  weights[kEndsAlike] = 4.0F;
  weights[kRetranslated] = 0.5F;
  weights[kUnlinkedCovered] = -0.1F;
  weights[kHoles] = -0.75F;
  weights[kKept] = 0.75F;
  weights[kKeptChanged] = -3.35F;
  weights[kKeptUnlinked] = -0.7F;
  weights[kKeptUnlinkedRarity] = -1.55F;
  weights[kKeptUnexplained] = 0.35F;
  weights[kKeptCalledFor] = 0.4F;
  weights[kDroppedUnchanged] = -5.65F;
  weights[kDroppedRarity] = -6.25F;
  weights[kOtherForm] = -3.5F;
  weights[kAddedParticle] = -0.45F;
  weights[kCloseTouched] = -2.15F;
  weights[kCloseAdded] = -1.05F;
  weights[kCloseAgreement] = 1.15F;
  weights[kJumps] = -1.5F;
  weights[kQueryWordsJumped] = -0.95F;
  weights[kTargetWordsJumped] = -1.9F;
  weights[kInversion] = 2.7F;
  weights[kDiffering] = -1.75F;
  weights[kRemoved] = -0.05F;
  weights[kNotRendered] = -3.65F;
  return weights;
}

}  // namespace paramatch::learning
