// Continues one segment's translation. It is opened once, and then asked at each key.
#pragma once

#include <memory>

#include "learning/completion/assignment.h"

namespace paramatch::learning::completion {

struct CompletionModel;

// A longer prefix, in characters, gets no completion.
constexpr size_t kLongestPrefix = 4000;

// Thread-safe.
class Session {
 public:
  // The model is that of the base memory.
  Session(const MemorySet& memories, std::shared_ptr<const CompletionModel> model,
          const Assignment& assignment);
  ~Session();

  // The likeliest first. They differ in their first word, and the confidence is that word's.
  std::vector<Completion> complete(const Text& prefix, int limit);

 private:
  class Search;
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace paramatch::learning::completion
