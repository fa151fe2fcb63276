// Keeps a negation with the word that it translates. The aligner often gives it to the verb beside
// it, and a repair that took it away with that verb would say the opposite.
#include "learning/repair/comparison.h"

namespace paramatch::learning {
namespace {

constexpr float kChanceIfUntranslated = 0.5F;
constexpr float kHalvingDistance = 8;  // target words, from where its source would put it
constexpr int kFarthestCarrier = 2;    // source words

}  // namespace

void Comparison::link_negations(Query& query) {
  const Segment &source = pair.source, &target = pair.target;
  std::vector<int> negations, loose;
  for (int i = 0; i < source.size(); ++i) {
    if (query.lexical.negates(kSource, source, i)) negations.push_back(i);
  }
  for (int j = 0; j < target.size(); ++j) {
    if (!query.lexical.negates(kTarget, target, j)) continue;
    const CorpusToken& token = target.tokens[j];
    const auto own = std::ranges::lower_bound(negations, token.first);
    if (own != negations.end() && *own <= token.last) {
      words[j].negates = *own;
    } else if (!token.linked() || !is_term[token.first]) {
      loose.push_back(j);
    }
  }
  for (const int j : loose) {
    words[j].negates = cause_of_negation(query, j);
    if (words[j].negates >= 0) relink(j, words[j].negates);
  }
  for (const int i : negations) {
    if (in_query[i] >= 0 && is_carried_off(query, i)) unpair(i);
  }
}

// The likeliest, or -1. It may be "unless" or "unlogged", but not a word that has this one already.
int Comparison::cause_of_negation(Query& query, int j) const {
  const Segment &source = pair.source, &target = pair.target;
  const WordId word = target.tokens[j].word;
  int cause = -1;
  float best = kLeastChanceOfTranslation;
  for (int i = 0; i < source.size(); ++i) {
    float chance = query.statistics.chances(source.tokens[i].word, word).forward;
    if (query.lexical.negates(kSource, source, i) &&
        !std::ranges::count(words, i, &TargetWord::negates))
      chance += kChanceIfUntranslated;
    const auto distance = static_cast<float>(std::abs(i * target.size() / source.size() - j));
    chance /= 1 + distance / kHalvingDistance;
    if (chance <= best || !query.may_negate(source, i)) continue;
    bool has_it = false;
    for (int other = 0; other < target.size(); ++other)
      has_it |= words[other].negates == i && target.tokens[other].word == word;
    if (!has_it) cause = i, best = chance;
  }
  return cause;
}

// "Could not resolve" is "impossible de résoudre", and "not valid" is "invalide".
bool Comparison::is_carried_off(const Query& query, int negation) const {
  if (std::ranges::count(words, negation, &TargetWord::negates)) return false;
  const auto is_gone = [&](int i) { return in_query[i] < 0 && stored_status[i] >= 0; };
  const auto [begin, end] = around(pair.source.tokens, negation, kFarthestCarrier);
  bool has_gone = false;
  for (int i = begin; i < end; ++i) has_gone |= is_gone(i) && pair.source.tokens[i].linked();
  for (int i = begin; i < end && has_gone; ++i) {
    const CorpusToken& token = pair.source.tokens[i];
    for (int j = token.first; j <= token.last && !is_gone(i); ++j) {
      const WordId word = pair.target.tokens[j].word;
      if (query.lexical.word(kTarget, word).is_omissible) continue;
      if (i == negation || query.lexical.needs_negation(kSource, token.word, word)) return false;
    }
  }
  return has_gone;
}

}  // namespace paramatch::learning
