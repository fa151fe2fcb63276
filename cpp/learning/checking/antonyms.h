// A word whose translation is missing, where that of a listed opposite stands: "kleiner" for
// "greater".
#pragma once

#include <functional>

#include "learning/checking/coverage.h"

namespace paramatch::learning {

// The listed opposites of a word of a side, in any forms. Not all need be words.
using OppositesOf = std::function<std::vector<Text>(int side, Text)>;

// The target's word at `j` may translate `meant`, where the source has its word at `i`.
struct Exchange {
  int i, j;
  WordId meant;
};

// Precondition: the statistics are trained.
std::vector<Exchange> find_antonyms(const Statistics& statistics, const SegmentPair& pair,
                                    const Coverage& coverage, bool is_counted,
                                    const OppositesOf& opposites_of);

}  // namespace paramatch::learning
