#include "learning/completion/exercises.h"

#include "learning/completion/predictor.h"

namespace paramatch::learning::completion {
namespace {

constexpr size_t kFewestChoices = 3000;
constexpr int kAdaptingEpochs = 2;
constexpr float kAdaptingRate = 1.5e-3F, kFreshRate = 6e-3F;

// One for each word, and one more after a few of its letters where it was not the obvious one.
std::vector<Choice> choices_in(const Exercise& exercise) {
  Evidence evidence(exercise.memories, *exercise.model, exercise.assignment);
  const Segment target(exercise.translation, kTarget, evidence.statistics.vocabulary());
  std::vector<Choice> choices;
  if (!is_learnable(evidence.source.size(), target.size())) return choices;
  Prefix prefix(evidence);
  for (int at = 0;; ++at) {
    const Ballot ballot(prefix, evidence);
    // A word of the list is not a candidate for that alone.
    const int right = at < target.size() ? evidence.words.add(target, at) : int{kEnd};
    const TextView spelling = evidence.words[right].spelling;
    const auto add = [&](int letters) {
      const auto words = shortlist(prefix, ballot, spelling.substr(0, letters), evidence);
      const auto found =
          std::ranges::find(words, right, [](const NextWord& one) { return one.votes.word; });
      choices.push_back({features_of(words, prefix, ballot, letters, evidence),
                         static_cast<int>(found - words.begin())});
      return choices.back().right;
    };
    const uint64_t chance = scramble(choices.size() * 1000 + exercise.translation.size());
    const bool is_obvious = add(0) == 0;
    if (right == kEnd) return choices;
    const int letters =
        std::min(length(spelling), chance % 3 ? 1 : 2 + static_cast<int>(chance / 3 % 3));
    const bool may_be_half_typed =
        character(spelling[0]).script != Script::kUnspaced || spelling.size() > 1;
    if (may_be_half_typed && (!is_obvious || chance / 9 % 5 == 0)) add(letters);
    prefix = Prefix(prefix, right, evidence);
  }
}

std::vector<Choice> choices_in(const std::vector<Exercise>& exercises, const Workers& workers) {
  std::vector<std::vector<Choice>> each(exercises.size());
  workers.each("typing held-out units", exercises.size(), 1, 2,
               [&](size_t k, int) { each[k] = choices_in(exercises[k]); });
  std::vector<Choice> all;
  for (auto& own : each) std::ranges::move(own, std::back_inserter(all));
  return all;
}

}  // namespace

std::vector<float> adapted_weights(const std::vector<Exercise>& exercises, const Workers& workers) {
  Network network;
  const std::vector<Choice> choices = choices_in(exercises, workers);
  if (choices.size() >= kFewestChoices)
    network.train(choices, kAdaptingEpochs, kAdaptingRate, workers);
  return network.weights();
}

std::vector<float> fresh_weights(const std::vector<Exercise>& exercises, int epochs,
                                 const Workers& workers) {
  Network network = Network::random();
  network.train(choices_in(exercises, workers), epochs, kFreshRate, workers);
  return network.weights();
}

}  // namespace paramatch::learning::completion
