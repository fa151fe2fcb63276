// From posteriors to links.
#pragma once

#include "learning/alignment/pair_aligner.h"

namespace paramatch::learning {

// The links of the pair that `pair` last inferred: both directions joined by grow-diag-final-and
// (Koehn, Och and Marcu 2003), with each frequent target word moved to the word that causes it.
Links links_of(const PairAligner& pair, const LexicalModel& lexicon, Sentence source,
               Sentence target);

}  // namespace paramatch::learning
