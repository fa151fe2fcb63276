// Hunks that part a verb from its particle.
#pragma once

#include "learning/repair/guard.h"

namespace paramatch::learning {

// Whether a verb comes without the particle that its source needs, or one of the two goes alone.
bool breaks_a_verb(const Hunk& hunk, const Guard& guard);

// "Klicken Sie auf den Text aus": a clause's verb goes, and a word that serves other verbs as a
// particle still ends it.
bool strands_a_particle(const Hunk& hunk, const Guard& guard);

}  // namespace paramatch::learning
