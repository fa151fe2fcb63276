// Learning from a memory, stage by stage: read the units, align them, hold some out, and train.
#pragma once

#include <deque>

#include "learning/completion/exercises.h"
#include "learning/pipeline/model.h"
#include "learning/training/held_out.h"

namespace paramatch::learning {

class Learner {
 public:
  Learner(Tokenizers tokenizers, Workers workers)
      : bitext(std::make_shared<Bitext>(std::move(tokenizers))), workers_(std::move(workers)) {}
  // Starts from the units that `last` still has, with their links and all that was trained on them.
  Learner(const Model& last, Workers workers);

  // Before any unit is added, in a language whose compounds should be cut.
  void count_words(Side side, const std::vector<Text>& texts);
  // Their ids ascend.
  void add(std::vector<UnitText> units);
  // The units that have no links yet.
  void align();
  // Starts a fold. Its segments are translated from the other units.
  void hold_out(std::vector<int64_t> ids);
  void add_held_out(Request request, Text translation);
  // To be typed from the fold and from `job`, which has the units before it. The suggestion is made
  // from the request's matches.
  void add_typed(Request request, std::vector<completion::WrittenValue> values, Text translation,
                 std::optional<MemoryState> job);
  const std::vector<HeldOutSegment>& held_out() const { return held_out_; }
  Model finish();

  const std::shared_ptr<Bitext> bitext;

 private:
  MemoryState state_of(const UnitNumbers& units);

  Workers workers_;
  size_t linked_ = 0;
  std::vector<WordId> classes_;  // found once, and then only for new words
  std::shared_ptr<const Parameters> parameters_;
  std::deque<MemorySet> folds_;
  std::vector<HeldOutSegment> held_out_;
  UnitNumbers fold_units_;  // of the last fold
  // The last model's, or else the typed fold's. The new one takes over what it was trained to.
  std::shared_ptr<const completion::CompletionModel> earlier_completion_;
  std::vector<completion::Exercise> exercises_;
  std::vector<Request> requests_;  // one for each exercise
};

}  // namespace paramatch::learning
