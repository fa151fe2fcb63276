// Trains the network by typing translations that the memories lack.
#pragma once

#include <memory>

#include "learning/completion/assignment.h"

namespace paramatch::learning::completion {

struct CompletionModel;

// A source with its real translation, and the memories that it is typed from.
struct Exercise {
  MemorySet memories;
  std::shared_ptr<const CompletionModel> model;
  Assignment assignment;
  Text translation;
};

// The shipped weights, trained further on these if they are enough to learn from.
std::vector<float> adapted_weights(const std::vector<Exercise>& exercises, const Workers& workers);
// Weights that owe nothing to the shipped ones.
std::vector<float> fresh_weights(const std::vector<Exercise>& exercises, int epochs,
                                 const Workers& workers);

}  // namespace paramatch::learning::completion
