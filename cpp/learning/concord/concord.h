// Which form of a word its sentence calls for, however far off the word that it agrees with.
//
// Each word near it may be that head, with a chance that depends on what lies between them. A head
// and a form are short vectors, whose product says how well they go together. They come to stand
// for gender and number, though nothing tells them of either.
#pragma once

#include "learning/model/statistics.h"
#include "learning/support/lanes.h"

namespace paramatch::learning {

// Its tables are reached by the hashes of features, and so hold no words.
struct Concord {
  static constexpr int kReachBack = 16, kReachAhead = 4;  // words, to a head

  std::vector<float> weights;
  std::vector<Lanes> heads, forms;

  bool empty() const { return weights.empty() || heads.empty() || forms.empty(); }

  template <class Archive>
  void fields(Archive& archive) {
    archive(weights, heads, forms);
  }
};

Concord learn_concord(const Statistics& statistics, const UnitNumbers& units,
                      const Workers& workers);

}  // namespace paramatch::learning
