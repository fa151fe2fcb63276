// Trains the judges on the memory itself: some units are set aside and translated from the rest.
#pragma once

#include "adviser.h"

namespace paramatch::learning {

// A unit that was set aside, with its matches among the rest.
struct Exercise {
  Request request;
  Text translation;
  const Knowledge* knowledge;  // of the rest
};

// The weights under which the decoder's suggestions need the fewest edits.
Scores tune(const std::vector<Exercise>& exercises, const Workers& workers);

Judges train(const std::vector<Exercise>& exercises, const Workers& workers);

// The exercise's translation, in the terms that suggestions are compared in.
Sequence answer_of(const Exercise& exercise);

}  // namespace paramatch::learning
