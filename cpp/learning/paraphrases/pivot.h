// Paraphrases by pivoting (Bannard and Callison-Burch 2005): two source phrases that the memory
// translates alike.
#pragma once

#include "learning/model/statistics.h"

namespace paramatch::learning {

struct Pivoted {
  Text a, b;
  float strength;                   // the sum, over translations f, of min(p(f|a), p(f|b))
  std::array<int64_t, 2> examples;  // units that translate them alike
};

// Strongest first. A pair that only adds the same words to both sides of another is left out.
std::vector<Pivoted> pivot(const Statistics& statistics, float least_strength,
                           const Workers& workers);

}  // namespace paramatch::learning
