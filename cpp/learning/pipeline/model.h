// What one memory has learned, and several such models acting as one.
#pragma once

#include <istream>
#include <ostream>

#include "learning/suggestion/suggest.h"

namespace paramatch::learning {

namespace completion {
struct CompletionModel;
}

// Raise it when a saved model, or the notes that Python saves with it, can no longer be used.
constexpr uint64_t kModelFormat = 20;

// It never changes, and copies share all that is large.
struct Model {
  MemoryState state;
  std::shared_ptr<const Parameters> parameters;
  std::shared_ptr<const completion::CompletionModel> completion{};

  Model with_state(MemoryState changed) const {
    return {std::move(changed), parameters, completion};
  }
  Model with_completion_weights(std::vector<float> weights) const;

  // What was learned, with no text of the units removed since. `notes` are the caller's.
  void save(std::ostream& out, std::string_view notes) const;
  // Throws SnapshotError.
  static Model load(std::istream& in, uint64_t size, Tokenizers tokenizers, std::string& notes);
};

// The models of one request. They have one pair of languages.
struct Ensemble {
  // The base is the model that knows the phrases of `text` best, among those that can rank.
  Ensemble(const std::vector<Model>& models, int job, const Text& text);

  MemorySet memories;
  std::shared_ptr<const Parameters> parameters;
  std::shared_ptr<const completion::CompletionModel> completion;
};

}  // namespace paramatch::learning
