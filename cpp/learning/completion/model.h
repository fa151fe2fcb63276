// What a memory learns for completion.
#pragma once

#include "learning/completion/network.h"
#include "learning/completion/target_index.h"

namespace paramatch::learning::completion {

struct CompletionModel {
  TargetIndex index;
  Network network;

  template <class Archive>
  void fields(Archive& archive) {
    archive(index, network);
  }
};

}  // namespace paramatch::learning::completion
