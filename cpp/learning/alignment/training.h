// Trains the two HMMs to agree (Liang, Taskar and Klein 2006), by expectation maximisation over a
// sparse lexicon that starts from co-occurrence.
#pragma once

#include "learning/corpus/bitext.h"
#include "learning/support/workers.h"

namespace paramatch::learning {

// Links every unit after the first `linked`, whose links it learns from. The result does not depend
// on the number of threads.
void align(Bitext& bitext, const Workers& workers, size_t linked = 0);

}  // namespace paramatch::learning
