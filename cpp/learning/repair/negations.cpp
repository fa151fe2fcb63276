// Keeps a negation with the word that it translates. The aligner often gives it to the verb beside
// it, and a repair that took it away with that verb would say the opposite.
#include "learning/repair/comparison.h"

namespace paramatch::learning {
namespace {

constexpr float kChanceIfUntranslated = 0.5F;
constexpr float kLeastChanceOfVerb = 0.1F;
constexpr float kHalvingDistance = 8;  // target words, from where its source would put it
constexpr int kFarthestCarrier = 2;    // source words

// The "can" of "cannot", or kUnknown.
WordId verb_within(TextView negation, const Vocabulary& vocabulary) {
  const Tokenizer& language = *vocabulary.tokenizers[kTarget];
  for (size_t joint = 1; joint < negation.size(); ++joint) {
    if (vocabulary.is_negation(kTarget, language.key_of(negation.substr(joint))))
      return vocabulary.find_key(language.key_of(negation.substr(0, joint)));
  }
  return kUnknown;
}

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
  for (int j = 0; j < target.size(); ++j) {
    if (has_lost_its_cause(j)) reopen_negated_verb(query, j);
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

// "Cannot" goes with its negation, so the word for "can" must be translated again.
void Comparison::reopen_negated_verb(const Query& query, int j) {
  if (j > 0 && is_apostrophe(pair.target.spelling(j)[0])) {  // "couldn" is no word alone
    if (const CorpusToken& stem = pair.target.tokens[j - 1]; stem.linked()) unpair(stem.first);
    return;
  }
  const WordId verb = verb_within(pair.target.spelling(j), query.statistics.vocabulary());
  const auto is_its_source = [&](int i) {
    const CorpusToken& token = pair.source.tokens[i];
    return in_query[i] >= 0 && (!token.linked() || (token.first <= j && j <= token.last)) &&
           query.statistics.chances(token.word, verb).forward >= kLeastChanceOfVerb;
  };
  for (int i = 0; i < pair.source.size() && verb != kUnknown; ++i) {
    if (!is_its_source(i)) continue;
    // The aligner has often given it to the verb, and the next word to the negation.
    CorpusToken& negation = pair.source.tokens[words[j].negates];
    for (int other = negation.first; other <= negation.last; ++other) {
      if (other != j && pair.target.tokens[other].first == words[j].negates)
        pair.target.tokens[other].unlink();
    }
    negation.first = negation.last = static_cast<uint8_t>(j);
    return unpair(i);
  }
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
