#include "learning/language_model/agreement.h"

namespace paramatch::learning {
namespace {

constexpr size_t kLongestGovernor = 6;
constexpr float kGovernorInterval = 1000;

}  // namespace

Agreement::Agreement(const TargetSample& sample) : words_(sample.counts.size()) {
  const Vocabulary& vocabulary = sample.bitext.vocabulary;
  for (WordId word = kFirstWord; word < words_.size(); ++word) {
    if (vocabulary.punctuation(word)) continue;
    const bool is_small = sample.is_one_in(kGovernorInterval, word) &&
                          vocabulary.spelling(word).size() <= kLongestGovernor &&
                          vocabulary.usual_casing(word) == Casing::kLower;
    words_[word].role = vocabulary.modifier(word) ? kModifies : is_small ? kGoverns : kAgrees;
  }
  FlatMap seen;  // a memory repeats itself, so a pair counts once for each word that follows it
  for (const uint32_t unit : sample.units) {
    const Sentence target = sample.bitext.target(unit);
    Scope scope;
    for (int at = 0; at < target.size; ++at) {
      const WordId word = target[at].word, governor = advance(scope, word);
      if (governor == kBoundary) continue;
      const uint64_t pair = pair_key(governor, word);
      const size_t known = seen.size();
      if (seen.insert(combine(pair, target[at + 1].word), known) != known) continue;
      ++pairs_[pair], ++words_[governor].pairs, ++words_[word].pairs, ++total_;
    }
  }
}

float Agreement::log_ratio(WordId governor, WordId word) const {
  const float expected = words_[governor].pairs * words_[word].pairs / total_;
  return log_shortfall(count(governor, word), expected);
}

}  // namespace paramatch::learning
