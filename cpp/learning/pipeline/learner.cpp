#include "learning/pipeline/learner.h"

#include "learning/alignment/training.h"
#include "learning/training/trainer.h"

namespace paramatch::learning {

void Learner::count_target_words(const std::vector<Text>& targets) {
  Vocabulary& vocabulary = bitext->vocabulary;
  for (const Text& target : targets)
    vocabulary.compounds.count(vocabulary.tokenizers[kTarget]->parts(target));
}

void Learner::add(std::vector<UnitText> units) {
  for (UnitText& unit : units) bitext->add(std::move(unit));
}

void Learner::align() { learning::align(*bitext, workers_); }

MemoryState Learner::state_of(const UnitNumbers& units) const {
  return MemoryState(std::make_shared<Statistics>(bitext, units, workers_));
}

void Learner::hold_out(std::vector<int64_t> ids) {
  std::ranges::sort(ids);
  UnitNumbers rest = bitext->all_units();
  std::erase_if(rest,
                [&](uint32_t unit) { return std::ranges::binary_search(ids, bitext->ids[unit]); });
  folds_.push_back({{state_of(rest)}});
}

void Learner::add_held_out(Request request, Text translation) {
  if (folds_.empty()) throw std::logic_error("no units are held out");
  held_out_.push_back({std::move(request), std::move(translation), &folds_.back()});
}

Model Learner::finish() {
  auto parameters = std::make_shared<Parameters>(train(held_out_, workers_));
  held_out_.clear();
  folds_.clear();
  return {state_of(bitext->all_units()), std::move(parameters)};
}

}  // namespace paramatch::learning
