// Trains the two HMMs to agree (Liang, Taskar and Klein 2006), by expectation maximisation over a
// sparse lexicon that starts from co-occurrence.
#pragma once

#include "learning/corpus/bitext.h"
#include "learning/support/workers.h"

namespace paramatch::learning {

// Links every unit. The result does not depend on the number of threads.
void align(Bitext& bitext, const Workers& workers);

}  // namespace paramatch::learning
