// Verbs that call for a particle at the end of their clause, as in "Legt die Breite fest". They are
// too far apart for an n-gram model or a phrase pair.
#pragma once

#include "learning/corpus/bitext.h"

namespace paramatch::learning {

struct ParticleUse {
  std::array<WordId, 3> particles{};  // ends at the first kBoundary
  float demand = 0;      // the share of its clauses that one of them ends, or 0 if that is few
  float dependence = 0;  // of the clauses that it ends, the share that called for it
  bool ends_clause = false;
  // Some word joins the two, as "festlegen" does. "Muss" calls for "sein" too, but that is a verb.
  bool is_separable = false;

  bool takes_any() const { return particles[0] != kBoundary; }
  bool takes(WordId word) const {
    return word != kBoundary && std::ranges::find(particles, word) != particles.end();
  }
};

// One for each word.
std::vector<ParticleUse> find_particles(const Bitext& bitext, const UnitNumbers& units);

}  // namespace paramatch::learning
