// What a memory learns for completion.
#pragma once

#include "learning/completion/network.h"
#include "learning/completion/syntax.h"

namespace paramatch::learning::completion {

struct CompletionModel {
  CompletionModel() = default;
  // With the shipped weights. The statistics are those of `units`.
  CompletionModel(const Statistics& statistics, const UnitNumbers& units, const Workers& workers)
      : index(*statistics.bitext, units), syntax(statistics, units, index, workers) {}
  // With what `earlier` was trained to, in the same word ids and classes.
  CompletionModel(const Statistics& statistics, const UnitNumbers& units,
                  const CompletionModel& earlier)
      : index(*statistics.bitext, units), syntax(earlier.syntax), network(earlier.network) {}

  TargetIndex index;
  Syntax syntax;
  Network network;

  template <class Archive>
  void fields(Archive& archive) {
    archive(index, syntax, network);
  }
};

}  // namespace paramatch::learning::completion
