#include "learning/completion/predictor.h"

namespace paramatch::learning::completion {
namespace {

constexpr size_t kMostPositions = 600;
constexpr float kTermShare = 0.9F;  // of the chance of other translations, which a term takes

}  // namespace

Predictor::Predictor(const MemorySet& memories, const CompletionModel& model,
                     const Assignment& assignment)
    : evidence(memories, assignment), model_(model) {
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
  if (!position.ballot) position.ballot.emplace(prefix, evidence, model_.index);
  const auto words = shortlist(prefix, *position.ballot, letters, evidence, model_.index);
  const std::vector<float> chances = model_.network.chances(
      features_of(words, prefix, *position.ballot, length(letters), evidence));
  std::vector<Prediction> predictions;
  for (size_t k = 0; k < words.size(); ++k) {
    const Votes& votes = words[k].votes;
    predictions.push_back({votes.word, chances[k], writing_of(votes, prefix, evidence)});
  }
  prefer_terms(predictions, position, letters);
  std::ranges::stable_sort(predictions, std::greater<>(), &Prediction::chance);
  return predictions;
}

// No memory shows how far a glossary is obeyed, so this is a rule and not a feature.
void Predictor::prefer_terms(std::vector<Prediction>& predictions, const Position& position,
                             TextView letters) {
  const Prefix& prefix = position.prefix;
  for (const GlossaryTerm& term : evidence.terms) {
    int typed = length(term.target) - 1;
    const auto is_begun = [&](int size) {
      for (int k = 0; k < size; ++k) {
        if (prefix.back(size - 1 - k) != term.target[k].word) return false;
      }
      return true;
    };
    while (!is_begun(typed)) --typed;
    float attention = 0, open = 0;
    for (int at = term.source.begin; at < term.source.end; ++at) {
      attention += typed ? prefix.attention[at].staying : prefix.attention[at].near();
      open += prefix.attention[at].open / static_cast<float>(term.source.size());
    }
    const VoterToken& token = term.target[typed];
    const TargetWord& word = evidence.words[token.word];
    if (!starts_folded(word.spelling, letters)) continue;
    // It takes from every word if it is begun, and else from those that translate its source.
    float other = 1, taken = 0;
    for (Prediction& prediction : predictions) {
      other -= prediction.chance;
      const TargetWord& rival = evidence.words[prediction.word];
      float share = typed ? std::min(1.0F, 3 * attention) : 0;
      if (!typed && prediction.word != kEnd && !rival.is_mark) {
        const std::vector<float> origins = origins_of(prediction.word, prefix, evidence);
        for (int at = term.source.begin; at < term.source.end; ++at) share += origins[at] * open;
        if (rival.is_function_word && rival.spelling.size() < 4) share *= 0.2F;
      }
      // The memory knows which form of the term's word fits here.
      const bool is_other_form = prediction.word != token.word && length(word.spelling) > 3 &&
                                 !word.is_value && same_lemma(rival.spelling, word.spelling);
      if (is_other_form) continue;
      taken += kTermShare * share * prediction.chance;
      prediction.chance *= 1 - kTermShare * share;
    }
    const float unclaimed = 1 - other >= 0 ? std::max(other, 0.0F) : 0;
    taken +=
        unclaimed * kTermShare * std::min(1.0F, attention + (letters.empty() ? 0 : 0.7F * open));
    auto own = std::ranges::find(predictions, token.word, &Prediction::word);
    if (own == predictions.end()) {
      const Votes votes = position.ballot->votes_for(token.word, evidence);
      own = predictions.insert(own, {token.word, 0, writing_of(votes, prefix, evidence)});
    }
    own->chance += taken;
    if (taken < 0.5F * own->chance && !typed) continue;
    if (token.casing != Casing::kLower)
      own->writing.casing = token.casing, own->writing.capitalised = 1;
    if (typed) own->writing.gap = token.gap, own->writing.spaced = token.gap != Gap::kNone;
  }
}

}  // namespace paramatch::learning::completion
