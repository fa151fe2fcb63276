#include "learning/repair/features.h"

namespace paramatch::learning {

Features default_weights() {
  Features weights;
  weights[kLanguage] = 0.75F;
  weights[kUnseenPair] = -0.25F;
  weights[kSeenTriple] = -0.15F;
  weights[kPairInMatches] = 2.55F;
  weights[kClassLanguage] = 0.5F;
  weights[kNewCompound] = 0.55F;
  weights[kNewHead] = -2.05F;
  weights[kNoHead] = -20.0F;
  weights[kParticlePresent] = 1.95F;
  weights[kParticleMissing] = -2.1F;
  weights[kParticleWithoutVerb] = -3.15F;
  weights[kPhrase] = -0.35F;
  weights[kForward] = 0.8F;
  weights[kForwardByRelevance] = 1.6F;
  weights[kLexicalForward] = 0.1F;
  weights[kLexicalBackward] = 0.6F;
  weights[kLogCount] = 0.15F;
  weights[kSeenOnce] = -1.7F;
  weights[kRelevance] = 0.15F;
  weights[kUnlinkedEdge] = 0.2F;
  weights[kNoWords] = -0.45F;
  weights[kWordsCovered] = 1.25F;
  weights[kNewWords] = 1.65F;
  weights[kWordsInMatches] = -1.45F;
  weights[kGuessedFromStem] = -1.7F;
  weights[kGlossary] = 30.0F;
  weights[kNewest] = 0.25F;
  weights[kAgainstJob] = -14.0F;
  weights[kWordsLeftOut] = -1.55F;
  weights[kGapWords] = -0.65F;
  weights[kInitialLetter] = 0.9F;
  weights[kSkipped] = -4.95F;
  weights[kSkippedRarity] = -8.45F;
  weights[kCopiedWord] = -1.8F;
  weights[kCopiedName] = 0.1F;
  weights[kCopiedMark] = -1.0F;
  weights[kReused] = 0.65F;
  weights[kReplaced] = -0.55F;
  weights[kRetranslated] = 0.75F;
  weights[kUnlinkedCovered] = -0.2F;
  weights[kHoles] = 0.1F;
  weights[kKept] = 1.6F;
  weights[kKeptChanged] = -2.55F;
  weights[kKeptUnlinked] = -1.75F;
  weights[kKeptUnlinkedRarity] = -1.7F;
  weights[kDroppedUnchanged] = -4.7F;
  weights[kDroppedRarity] = -5.6F;
  weights[kOtherForm] = -2.6F;
  weights[kAddedParticle] = -0.5F;
  weights[kJumps] = -1.0F;
  weights[kQueryWordsJumped] = -0.55F;
  weights[kTargetWordsJumped] = -1.7F;
  weights[kInversion] = 2.5F;
  weights[kDiffering] = -0.9F;
  weights[kRemoved] = -0.25F;
  weights[kNotRendered] = -3.6F;
  return weights;
}

}  // namespace paramatch::learning
