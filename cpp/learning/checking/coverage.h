// Which words of a pair have a known translation on the other side, and how odd it is if not.
#pragma once

#include "learning/checking/evidence.h"
#include "learning/checking/fault.h"
#include "learning/checking/lexical.h"

namespace paramatch::learning {

struct CoveredWord {
  bool is_content = false;  // a word that translations seldom leave out
  bool is_negation = false;
  bool is_covered = false;
  int partner = -1;  // its likeliest translation on the other side
  // If it is not covered: minus the logarithm of the chance of that in a sound translation.
  float surprise = 0;
};

// By side, one for each token. Word order plays no part, so free translations are covered too.
using Coverage = std::array<std::vector<CoveredWord>, 2>;

// A pair that is too long has an empty coverage.
inline bool is_uncovered_word(const Coverage& coverage, int side, int at) {
  return at < length(coverage[side]) && coverage[side][at].is_content &&
         !coverage[side][at].is_covered;
}

inline bool is_near_negation(const Coverage& coverage, int side, int at) {
  constexpr int kReach = 2;
  const std::vector<CoveredWord>& words = coverage[side];
  return std::any_of(words.begin() + std::max(0, at - kReach),
                     words.begin() + std::min(length(words), at + kReach + 1),
                     [](const CoveredWord& word) { return word.is_negation; });
}

// One that no negation of the other side needs for itself.
inline bool has_spare_negation(const Coverage& coverage, int side, Range within = {0, INT32_MAX}) {
  const std::vector<CoveredWord>& words = coverage[side];
  const auto first = words.begin() + std::max(0, within.begin),
             end = words.begin() + std::min(length(words), within.end);
  return std::any_of(first, end, [&](const CoveredWord& word) {
    return word.is_negation && (word.partner < 0 || !coverage[1 - side][word.partner].is_negation);
  });
}

Coverage coverage_of(const Statistics& statistics, const SegmentPair& pair, Evidence& evidence);

}  // namespace paramatch::learning
