// Words that call for another at the end of their clause, as in "Legt die Breite fest". They are
// too far apart for an n-gram model or a phrase pair.
#pragma once

#include "bitext.h"

namespace paramatch::learning {

struct Bracket {
  std::array<Word, 3> closers{};  // ends at the first kBoundary
  float demand = 0;               // the share of its clauses that one of them ends
  float dependence = 0;           // of the clauses that it ends, the share that called for it
  bool ends_clause = false;

  bool closed_by(Word word) const {
    return word != kBoundary && std::ranges::find(closers, word) != closers.end();
  }
};

// One for each word.
std::vector<Bracket> find_brackets(const Bitext& bitext, const std::vector<uint32_t>& units);

}  // namespace paramatch::learning
