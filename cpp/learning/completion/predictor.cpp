#include "learning/completion/predictor.h"

#include "learning/completion/terms.h"

namespace paramatch::learning::completion {
namespace {

constexpr size_t kMostPositions = 600;

}  // namespace

Predictor::Predictor(const MemorySet& memories, const CompletionModel& model,
                     const Assignment& assignment)
    : evidence(memories, model, assignment) {
  positions_.emplace_back(Prefix(evidence));
}

Position& Predictor::after(Position& position, int word) {
  Position*& next = position.next[word];
  if (!next) next = &positions_.emplace_back(Prefix(position.prefix, word, evidence));
  return *next;
}

void Predictor::forget_if_large() {
  if (positions_.size() < kMostPositions + 4 * static_cast<size_t>(evidence.source.size())) return;
  positions_.clear();
  positions_.emplace_back(Prefix(evidence));
}

const std::vector<Prediction>& Predictor::predict(Position& position) {
  if (!position.predictions) position.predictions = predict(position, {});
  return *position.predictions;
}

std::vector<Prediction> Predictor::predict(Position& position, TextView letters) {
  const Prefix& prefix = position.prefix;
  if (!position.ballot) position.ballot.emplace(prefix, evidence);
  const auto words = shortlist(prefix, *position.ballot, letters, evidence);
  const std::vector<float> chances = evidence.model.network.chances(
      features_of(words, prefix, *position.ballot, length(letters), evidence));
  std::vector<Prediction> predictions;
  for (size_t k = 0; k < words.size(); ++k) {
    const Votes& votes = words[k].votes;
    predictions.push_back({votes.word, chances[k], writing_of(votes, prefix, evidence)});
  }
  prefer_written_values(predictions, evidence);
  prefer_terms(predictions, prefix, *position.ballot, letters, evidence);
  std::ranges::stable_sort(predictions, std::greater<>(), &Prediction::chance);
  return predictions;
}

}  // namespace paramatch::learning::completion
