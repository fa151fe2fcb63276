// The order that new words take, by the memory's habits and by that of the words that they replace.
#pragma once

#include "learning/repair/comparison.h"

namespace paramatch::learning {

// The chance that the translation of the query's word at `at` comes before that of the last one.
float inversion_before(int at, const Query& query, const Comparison& comparison);

}  // namespace paramatch::learning
