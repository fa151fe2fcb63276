#include "learning/pipeline/learner.h"

#include "learning/alignment/training.h"
#include "learning/completion/model.h"
#include "learning/training/trainer.h"

namespace paramatch::learning {
namespace {

// A larger memory's fold counts only some blocks of the rest, which teach nearly as much.
constexpr double kMostUnitsInFold = 80'000;
constexpr uint32_t kFoldBlock = 20;

void add_first_suggestion(const Request& request, const Parameters& parameters,
                          completion::Exercise& exercise) {
  const std::vector<Suggestion> suggestions = suggest(request, exercise.memories, parameters);
  if (suggestions.empty()) return;
  const auto first = std::ranges::min_element(suggestions, {}, &Suggestion::expected_edits);
  const StoredMatch& match = request.matches[first - suggestions.begin()];
  Text& text = exercise.assignment.suggestion = match.target;
  for (auto edit = first->edits.rbegin(); edit != first->edits.rend(); ++edit)
    text.replace(edit->target.begin, edit->target.size(), edit->text);
  exercise.assignment.similarity = match.similarity;
}

}  // namespace

Learner::Learner(const Model& last, Workers workers)
    : bitext(
          std::make_shared<Bitext>(last.state.statistics->bitext->only(last.state.units_left()))),
      workers_(std::move(workers)),
      linked_(bitext->size()),
      classes_(last.state.statistics->classes),
      parameters_(last.parameters),
      earlier_completion_(last.completion) {}

void Learner::count_words(Side side, const std::vector<Text>& texts) {
  Vocabulary& vocabulary = bitext->vocabulary;
  const std::vector<TextView> views(texts.begin(), texts.end());
  for (const std::vector<Part>& parts : vocabulary.tokenizers[side]->parts_of_each(views))
    vocabulary.compounds[side].count(parts);
}

void Learner::add(std::vector<UnitText> units) { bitext->add_all(units); }

void Learner::align() {
  for (std::vector<CorpusToken>& tokens : bitext->tokens) tokens.shrink_to_fit();
  learning::align(*bitext, workers_, std::exchange(linked_, bitext->size()));
}

MemoryState Learner::state_of(const UnitNumbers& units) {
  workers_.report("counting phrases", 0, 0);
  auto statistics = std::make_shared<Statistics>(bitext, units, workers_, classes_);
  if (classes_.empty()) classes_ = statistics->classes;
  return MemoryState(std::move(statistics));
}

void Learner::hold_out(std::vector<int64_t> ids) {
  std::ranges::sort(ids);
  UnitNumbers rest = bitext->all_units();
  const double share = kMostUnitsInFold / static_cast<double>(rest.size() - ids.size());
  std::erase_if(rest, [&](uint32_t unit) {
    return static_cast<double>(scramble(unit / kFoldBlock) % 1000) >= 1000 * share ||
           std::ranges::binary_search(ids, bitext->ids[unit]);
  });
  folds_.push_back({{state_of(rest)}});
  fold_units_ = std::move(rest);
}

void Learner::add_held_out(Request request, Text translation) {
  if (folds_.empty()) throw std::logic_error("no units are held out");
  held_out_.push_back({std::move(request), std::move(translation), &folds_.back()});
}

void Learner::add_typed(Request request, std::vector<completion::WrittenValue> values,
                        Text translation, std::optional<MemoryState> job) {
  if (folds_.empty()) throw std::logic_error("no units are held out");
  if (exercises_.empty()) {
    workers_.report("learning word order", 0, 0);
    earlier_completion_ = std::make_shared<completion::CompletionModel>(folds_.back().statistics(),
                                                                        fold_units_, workers_);
  }
  MemorySet memories = folds_.back();
  if (job) memories.job = 1, memories.memories.push_back(*std::move(job));
  exercises_.push_back({std::move(memories),
                        earlier_completion_,
                        {request.query, {}, 0, std::move(values)},
                        std::move(translation)});
  requests_.push_back(std::move(request));
}

Model Learner::finish() {
  const auto fresh =
      parameters_ ? nullptr : std::make_shared<Parameters>(train(held_out_, workers_));
  if (fresh) parameters_ = fresh;
  held_out_.clear();
  folds_.clear();
  workers_.each("typing held-out units", exercises_.size(), 0, 2, [&](size_t k, int) {
    add_first_suggestion(requests_[k], *parameters_, exercises_[k]);
  });
  std::optional<completion::Network> adapted;
  if (!exercises_.empty()) adapted.emplace(completion::adapted_weights(exercises_, workers_));
  exercises_.clear();
  requests_.clear();
  const UnitNumbers units = bitext->all_units();
  MemoryState state = state_of(units);
  if (fresh) fresh->concord = learn_concord(*state.statistics, units, workers_);
  using completion::CompletionModel;
  auto completing =
      earlier_completion_
          ? std::make_shared<CompletionModel>(*state.statistics, units, *earlier_completion_)
          : std::make_shared<CompletionModel>(*state.statistics, units, workers_);
  if (adapted) completing->network = *std::move(adapted);
  return {std::move(state), parameters_, std::move(completing)};
}

}  // namespace paramatch::learning
