// The chances of the next word, after any words of one segment's translation.
#pragma once

#include <map>

#include "learning/completion/candidates.h"
#include "learning/completion/writing.h"

namespace paramatch::learning::completion {

// A prefix, with what has been worked out for it and for those that go on from it.
struct Position {
  explicit Position(Prefix words) : prefix(std::move(words)) {}

  const Prefix prefix;
  std::optional<Ballot> ballot;
  std::optional<std::vector<Prediction>> predictions;  // before any letter is typed
  std::map<int, Position*> next;
};

class Predictor {
 public:
  // The model is that of the base memory, and must outlive this.
  Predictor(const MemorySet& memories, const CompletionModel& model, const Assignment& assignment);

  Position& start() { return positions_.front(); }
  Position& after(Position& position, int word);
  // The likeliest first. What their chances lack of 1 is that of all other words.
  const std::vector<Prediction>& predict(Position& position);
  std::vector<Prediction> predict(Position& position, TextView letters);
  // No position may be in use.
  void forget_if_large();

  Evidence evidence;

 private:
  std::deque<Position> positions_;
};

}  // namespace paramatch::learning::completion
