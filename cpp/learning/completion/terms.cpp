#include "learning/completion/terms.h"

namespace paramatch::learning::completion {
namespace {

constexpr float kLeastAttention = 0.03F;
constexpr uint32_t kFewestDecimals = 20;  // that show how a memory writes them

// How many of the term's words the prefix ends with, short of all.
int words_typed(const Term& term, const Prefix& prefix) {
  for (int size = length(term.target) - 1;; --size) {
    int k = 0;
    while (k < size && prefix.back(size - 1 - k) == term.target[k].word) ++k;
    if (k == size) return size;
  }
}

// The chance that a word, if it came next, would be another translation of the term's source.
float rivalry(int word, const Term& term, const Prefix& prefix, Evidence& evidence) {
  const TargetWord& rival = evidence.words[word];
  if (word == kEnd || rival.is_mark) return 0;
  const std::vector<float> origins = origins_of(word, prefix, evidence);
  float chance = 0;
  for (int at = term.source.begin; at < term.source.end; ++at)
    chance += origins[at] * prefix.attention[at].open;
  const bool is_article = rival.is_function_word && rival.spelling.size() < 4;
  return is_article ? 0.2F * chance : chance;
}

}  // namespace

void prefer_terms(std::vector<Prediction>& predictions, const Prefix& prefix, const Ballot& ballot,
                  TextView letters, Evidence& evidence) {
  for (const Term& term : evidence.terms) {
    const int typed = words_typed(term, prefix);
    const VoterToken& token = term.target[typed];
    const TargetWord& word = evidence.words[token.word];
    float attention = 0, open = 0;
    for (int at = term.source.begin; at < term.source.end; ++at) {
      attention += typed ? prefix.attention[at].staying : prefix.attention[at].near;
      open += prefix.attention[at].open / static_cast<float>(term.source.size());
    }
    // The letters typed point to it, wherever the attention is.
    const bool is_spelled = !letters.empty() && term.origin != Term::kJob;
    const float pointed =
        is_spelled ? open * std::min(0.9F, 0.25F * static_cast<float>(letters.size() - 1)) : 0;
    if (is_spelled) attention += 0.7F * open;
    if (attention < kLeastAttention || !starts_folded(word.spelling, letters)) continue;
    if (term.origin == Term::kSegment && !typed && letters.empty()) continue;
    const float trust = term.origin == Term::kGlossary  ? 0.9F
                        : term.origin == Term::kSegment ? 0.95F
                                                        : 0.7F;
    float unlisted = 1, taken = 0;
    for (Prediction& prediction : predictions) {
      unlisted -= prediction.chance;
      // The memory knows which form of the word fits here.
      if (prediction.word == token.word || prediction.chance < 0.01F ||
          (evidence.statistics.trained() && length(word.spelling) > 3 && !word.is_value &&
           same_lemma(evidence.words[prediction.word].spelling, word.spelling))) {
        continue;
      }
      const float share =
          trust * (typed ? std::min(1.0F, 3 * attention)
                         : std::max(pointed, rivalry(prediction.word, term, prefix, evidence)));
      taken += share * prediction.chance;
      prediction.chance *= 1 - share;
    }
    if (term.origin != Term::kJob)
      taken += std::max(unlisted, 0.0F) * trust * std::min(1.0F, attention * (typed ? 3 : 1));
    auto own = std::ranges::find(predictions, token.word, &Prediction::word);
    if (own == predictions.end())
      own = predictions.insert(
          own,
          {token.word, 0, writing_of(ballot.votes_for(token.word, evidence), prefix, evidence)});
    own->chance += taken;
    if (term.origin == Term::kJob) continue;
    if (token.casing != Casing::kLower)
      own->writing.casing = token.casing, own->writing.capitalised = 1;
    if (typed) own->writing.gap = token.gap, own->writing.spaced = token.gap != Gap::kNone;
  }
}

void prefer_written_values(std::vector<Prediction>& predictions, const Evidence& evidence) {
  const std::vector<uint32_t>& counts = evidence.statistics.target_counts;
  const bool shows_decimals = counts[kDecimal] + counts[kLocalised] >= kFewestDecimals;
  for (Prediction& copy : predictions) {
    const TargetWord& word = evidence.words[copy.word];
    if (word.rewritten == kEnd || word.in_suggestion || (word.id == kDecimal && shows_decimals))
      continue;
    const auto written = std::ranges::find(predictions, word.rewritten, &Prediction::word);
    if (written == predictions.end()) continue;
    const float both = copy.chance + written->chance;
    copy.chance = std::min(copy.chance, 0.1F * both);
    written->chance = both - copy.chance;
  }
}

}  // namespace paramatch::learning::completion
