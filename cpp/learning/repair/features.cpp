#include "learning/repair/features.h"

namespace paramatch::learning {

Features default_weights() {
  Features weights;
  weights[kLanguage] = 0.4F;
  weights[kUnseenPair] = -0.3F;
  weights[kSeenTriple] = -0.2F;
  weights[kPairInMatches] = 1.6F;
  weights[kClassLanguage] = 0.45F;
  weights[kNewCompound] = 0.0F;
  weights[kNewHead] = -2.0F;
  weights[kNoHead] = -20.0F;
  weights[kParticlePresent] = 2.0F;
  weights[kParticleMissing] = -2.0F;
  weights[kParticleWithoutVerb] = -3.0F;
  weights[kPhrase] = -0.2F;
  weights[kForward] = 0.6F;
  weights[kForwardByRelevance] = 1.5F;
  weights[kLexicalForward] = 0.3F;
  weights[kLexicalBackward] = 0.45F;
  weights[kLogCount] = 0.15F;
  weights[kSeenOnce] = -0.35F;
  weights[kRelevance] = 0.6F;
  weights[kUnlinkedEdge] = -0.1F;
  weights[kNoWords] = -0.7F;
  weights[kWordsCovered] = 0.8F;
  weights[kNewWords] = 1.5F;
  weights[kWordsInMatches] = -0.55F;
  weights[kGuessedFromStem] = -1.1F;
  weights[kGlossary] = 30.0F;
  weights[kNewest] = 0.8F;
  weights[kAgainstJob] = -14.0F;
  weights[kWordsLeftOut] = -1.0F;
  weights[kGapWords] = -0.5F;
  weights[kInitialLetter] = 1.0F;
  weights[kSkipped] = -4.0F;
  weights[kSkippedRarity] = -8.0F;
  weights[kCopiedWord] = -1.8F;
  weights[kCopiedName] = 0.0F;
  weights[kCopiedMark] = -1.0F;
  weights[kReused] = 0.5F;
  weights[kReplaced] = -0.5F;
  weights[kRetranslated] = 0.8F;
  weights[kUnlinkedCovered] = -0.5F;
  weights[kHoles] = -0.7F;
  weights[kKept] = 1.5F;
  weights[kKeptChanged] = -1.8F;
  weights[kKeptUnlinked] = -1.4F;
  weights[kKeptUnlinkedRarity] = -0.9F;
  weights[kDroppedUnchanged] = -2.8F;
  weights[kDroppedRarity] = -4.5F;
  weights[kOtherForm] = -1.6F;
  weights[kAddedParticle] = -0.5F;
  weights[kJumps] = -1.0F;
  weights[kQueryWordsJumped] = -0.3F;
  weights[kTargetWordsJumped] = -0.95F;
  weights[kInversion] = 1.2F;
  weights[kDiffering] = -0.6F;
  weights[kRemoved] = -0.1F;
  weights[kNotRendered] = -3.4F;
  return weights;
}

}  // namespace paramatch::learning
