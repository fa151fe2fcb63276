// Learning from a memory, stage by stage: read the units, align them, hold some out, and train.
#pragma once

#include <deque>

#include "learning/pipeline/model.h"
#include "learning/training/held_out.h"

namespace paramatch::learning {

class Learner {
 public:
  Learner(Tokenizers tokenizers, Workers workers)
      : bitext(std::make_shared<Bitext>(std::move(tokenizers))), workers_(std::move(workers)) {}

  // Before any unit is added, in a language whose compounds should be cut.
  void count_target_words(const std::vector<Text>& targets);
  // Their ids ascend.
  void add(std::vector<UnitText> units);
  void align();
  // Starts a fold. Its segments are translated from all the units but these.
  void hold_out(std::vector<int64_t> ids);
  void add_held_out(Request request, Text translation);
  Model finish();

  const std::shared_ptr<Bitext> bitext;

 private:
  MemoryState state_of(const UnitNumbers& units) const;

  Workers workers_;
  std::deque<MemorySet> folds_;
  std::vector<HeldOutSegment> held_out_;
};

}  // namespace paramatch::learning
