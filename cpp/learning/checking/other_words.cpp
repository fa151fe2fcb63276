#include "learning/checking/other_words.h"

#include "learning/checking/contrast.h"
#include "learning/corpus/sorted_words.h"

namespace paramatch::learning {
namespace {

constexpr float kFewestLinks = 3;
constexpr float kLeastShareIfUsual = 0.2F, kMostShareIfOther = 0.08F;
constexpr int kLettersOfOneRoot = 4;
constexpr int kNeighboursAsked = 2, kFarthestFromPlace = 4;
constexpr uint32_t kVouchingSamples = 24;
// Logarithms of odds, rounded from a logistic regression on real pairs and on pairs with the target
// of a source that has one other word.
constexpr float kWeightOfFreedom = -0.9F, kWeightOfLinks = -0.13F, kWeightOfLoyalty = 0.47F;
constexpr float kWeightOfIdleness = -2.5F, kWeightOfFit = 0.85F, kWeightOfContrast = 0.28F;
// Translators often have "ou" for "and", and seldom "haut" for "bottom".
constexpr float kWeightOfOpposites = 5, kWeightOfGrammaticalOpposites = 3, kLeastOdds = 2;
constexpr float kMostOddsOfContrast = 2.5F, kLeastShareInLogarithm = 0.02F;
constexpr float kOddsOfAntonyms = 2, kLeastForwardIfTelling = 0.5F, kLeastBackwardIfTelling = 0.3F;

class OtherWords {
 public:
  OtherWords(const MemorySet& memories, const SegmentPair& pair, const Coverage& coverage,
             Evidence& evidence, const AreOpposed& are_opposed)
      : memories_(memories),
        statistics_(memories.statistics()),
        vocabulary_(statistics_.vocabulary()),
        pair_(pair),
        coverage_(coverage),
        evidence_(evidence),
        are_opposed_(are_opposed) {}

  void find(std::vector<Fault>& out) {
    std::vector<int> ours = unexplained(kSource);
    const std::vector<int> theirs = unexplained(kTarget);
    freedom_ =
        std::log1p(static_cast<float>(ours.size())) + std::log1p(static_cast<float>(theirs.size()));
    for (const int j : theirs) {
      Exchange best{};
      float most = 0;
      for (const WordId meant : statistics_.counterparts[kTarget][stem(kTarget, j)]) {
        if (!may_translate(j, meant)) continue;
        for (const int i : ours) {
          const float odds = may_stand_for({i, j, meant}) ? spare_odds({i, j, meant}) : 0;
          if (odds > most && !is_vouched_for(i, j)) best = {i, j, meant}, most = odds;
        }
      }
      if (most > 0 && report(best, most, out)) std::erase(ours, best.i);
    }
  }

  void find_listed(const OppositesOf& opposites_of, std::vector<Fault>& out) {
    for (const Exchange exchange :
         find_antonyms(statistics_, pair_, coverage_, evidence_.is_learned(), opposites_of)) {
      if (is_telling(exchange) && is_in_place(exchange.i, exchange.j) &&
          !is_vouched_for(exchange.i, exchange.j))
        report(exchange, kOddsOfAntonyms, out);
    }
  }

 private:
  bool report(Exchange exchange, float odds, std::vector<Fault>& out) const {
    const auto [i, j, meant] = exchange;
    const Fault fault{
        FaultKind::kOtherWord,
        {pair_.source.characters_of({i, i + 1}), pair_.target.characters_of({j, j + 1})},
        1 / (1 + std::exp(-odds / 2)),
        spelling(meant)};
    const auto is_same = [&](const Fault& other) {
      return other.kind == fault.kind &&
             (other.spans[0] == fault.spans[0] || other.spans[1] == fault.spans[1]);
    };
    if (std::ranges::any_of(out, is_same) || !is_still_held(fault.usual)) return false;
    out.push_back(fault);
    return true;
  }

  WordId word(int side, int at) const { return side_of(pair_, side).tokens[at].word; }
  WordId stem(int side, int at) const { return vocabulary_.stem(word(side, at)); }
  Text spelling(WordId word) const { return Text(vocabulary_.spelling(word)); }
  WordId usual(int side, int at) const {
    return statistics_.usual_counterpart(side, word(side, at));
  }
  float links(int side, int at) const {
    return statistics_.lexicon.linked[side][stem(side, at)] - evidence_.is_learned();
  }
  // The share of a word's links that go to a word of the other side.
  float share(int side, int at, WordId other) const {
    const float count = statistics_.lexicon.count(side, stem(side, at), vocabulary_.stem(other));
    return (count - evidence_.is_learned()) / (links(side, at) + 1);
  }

  // The lists oppose words in any of their senses, so the memory must tell the two apart as well.
  bool is_telling(Exchange exchange) const {
    const WordId theirs = word(kTarget, exchange.j);
    const auto chances = statistics_.chances(exchange.meant, theirs);
    return (chances.forward >= kLeastForwardIfTelling &&
            chances.backward >= kLeastBackwardIfTelling &&
            !statistics_.is_function_word(kTarget, theirs)) ||
           contrast_of(statistics_, word(kSource, exchange.i), exchange.meant) > 0;
  }

  // Well-known words whose usual translations the other side lacks. They may still be covered, as
  // an aligner links a word to its opposite now and then.
  std::vector<int> unexplained(Side side) const {
    std::vector<int> found;
    for (int at = 0; at < length(coverage_[side]); ++at) {
      const auto explains = [&](const CorpusToken& other) {
        return vocabulary_.is_word(other.word) && share(side, at, other.word) >= kLeastShareIfUsual;
      };
      if (vocabulary_.is_word(word(side, at)) && !coverage_[side][at].is_negation &&
          links(side, at) >= kFewestLinks &&
          std::ranges::none_of(side_of(pair_, 1 - side).tokens, explains))
        found.push_back(at);
    }
    return found;
  }

  // Whether it is a usual source of the target's word, and one that the source lacks.
  bool may_translate(int j, WordId meant) const {
    const auto is_meant = [&](const CorpusToken& token) {
      return vocabulary_.stem(token.word) == vocabulary_.stem(meant);
    };
    return meant != kUnknown && vocabulary_.spelling(meant).size() > 1 &&
           share(kTarget, j, meant) >= kLeastShareIfUsual &&
           std::ranges::none_of(pair_.source.tokens, is_meant);
  }

  bool may_stand_for(Exchange exchange) const {
    const auto [i, j, meant] = exchange;
    const TextView own = vocabulary_.spelling(word(kSource, i));
    // "Not valid" is "invalid".
    return is_near_negation(coverage_, kSource, i) == is_near_negation(coverage_, kTarget, j) &&
           own.size() > 1 && usual(kSource, i) != kUnknown &&
           share(kSource, i, word(kTarget, j)) <= kMostShareIfOther &&
           shared_beginning(own, vocabulary_.spelling(meant)) <
               std::min(kLettersOfOneRoot, length(own));
  }

  // What is left over those that a finding needs. Most such pairs are near synonyms, so the two
  // words must be seen to differ. The dearer tests come last.
  float spare_odds(Exchange exchange) {
    const auto [i, j, meant] = exchange;
    float odds = odds_by_lexicon(exchange) + kWeightOfFit * fit(exchange) - kLeastOdds;
    const float if_opposed = statistics_.is_grammatical(kSource, word(kSource, i))
                                 ? kWeightOfGrammaticalOpposites
                                 : kWeightOfOpposites;
    if (odds + if_opposed + kMostOddsOfContrast <= 0 || !is_in_place(i, j)) return 0;
    if (are_opposed_(kSource, spelling(word(kSource, i)), spelling(meant)) ||
        are_opposed_(kTarget, spelling(word(kTarget, j)), spelling(usual(kSource, i))))
      odds += if_opposed;
    if (odds + kMostOddsOfContrast <= 0) return 0;
    const float contrast = contrast_of(statistics_, word(kSource, i), meant);
    return odds + std::min(kWeightOfContrast * contrast, kMostOddsOfContrast);
  }

  // Terms are loyal: each keeps to one counterpart, which keeps to it. Synonyms share theirs.
  float odds_by_lexicon(Exchange exchange) const {
    const auto [i, j, meant] = exchange;
    const LexicalModel& lexicon = statistics_.lexicon;
    const WordId wanted = usual(kSource, i);
    float loyalty = 0;
    for (const float chance : {share(kSource, i, wanted), share(kTarget, j, meant),
                               statistics_.chances(word(kSource, i), wanted).backward,
                               statistics_.chances(meant, word(kTarget, j)).forward})
      loyalty += std::log(std::max(chance, 0.0F) + kLeastShareInLogarithm);
    return coverage_[kSource][i].surprise + coverage_[kTarget][j].surprise +
           kWeightOfFreedom * freedom_ + kWeightOfLoyalty * loyalty +
           kWeightOfLinks * (std::log1p(lexicon.linked[kSource][vocabulary_.stem(meant)]) +
                             std::log1p(lexicon.linked[kTarget][vocabulary_.stem(wanted)])) +
           kWeightOfIdleness * lexicon.unlinked_share(kSource, stem(kSource, i));
  }

  // Whether sources have the other word after this one's left neighbour, before its right one, and
  // between the two: one for each.
  float fit(Exchange exchange) const {
    const int i = exchange.i;
    const auto has = [&](Range phrase) {
      return is_seen_with(statistics_, pair_.source.tokens, phrase, i, exchange.meant);
    };
    const bool left = has({i - 1, i + 1}), right = has({i, i + 2});
    return static_cast<float>(left + right + (left && right && has({i - 1, i + 2})));
  }

  // The lexicon remembers removed units, whose words must not be shown.
  bool is_still_held(const Text& source_word) const {
    const Segment text(source_word, kSource, vocabulary_);
    return text.size() && !PhraseTable(memories_, text).examples({0, 1}, kVouchingSamples).empty();
  }

  // "Au plus tard" is "at least" in some units. One that the lexicon has not counted is enough.
  bool is_vouched_for(int i, int j) {
    for (const Range phrase : {Range{i, i + 1}, {i - 1, i + 1}, {i, i + 2}}) {
      if (phrase.begin < 0 || phrase.end > pair_.source.size()) continue;
      const std::vector<Example>& examples = evidence_.examples(phrase, kVouchingSamples);
      float vouching = 0;
      for (const Example& example : examples) {
        const CorpusToken& token = example.source[example.phrase.begin + i - phrase.begin];
        for (int k = token.first; k <= token.last; ++k) {
          // Not the "aktivieren" within "deaktivieren".
          const TextView theirs = evidence_.word_of(example, k).spelling;
          if (!evidence_.find_in_target(example, k).contains(j) ||
              !starts_folded(pair_.target.spelling(j), theirs.substr(0, 1)))
            continue;
          if (example.recent || example.statistics != &statistics_) return true;
          ++vouching;
        }
      }
      if (vouching >= kLeastShareIfUsual * static_cast<float>(examples.size() + 1)) return true;
    }
    return false;
  }

  // Whether the target's word is near the translation of a neighbour, or at the same end.
  bool is_in_place(int i, int j) {
    if (!linked_) {
      PairAligner aligner;
      statistics_.align(linked_.emplace(pair_), aligner);
    }
    const auto is_near = [&](int other) { return std::abs(other - j) <= kFarthestFromPlace; };
    for (const int step : {-1, 1}) {
      for (int k = i + step, asked = 0; asked < kNeighboursAsked; k += step) {
        if (k < 0 || k == pair_.source.size()) {
          if (is_near(k < 0 ? -1 : pair_.target.size())) return true;
          break;
        }
        const CorpusToken& token = linked_->source.tokens[k];
        if (!token.linked() || is_uncovered_word(coverage_, kSource, k)) continue;
        if (is_near(token.first) || is_near(token.last)) return true;
        ++asked;
      }
    }
    return false;
  }

  const MemorySet& memories_;
  const Statistics& statistics_;
  const Vocabulary& vocabulary_;
  const SegmentPair& pair_;
  const Coverage& coverage_;
  Evidence& evidence_;
  const AreOpposed& are_opposed_;
  std::optional<SegmentPair> linked_;
  float freedom_ = 0;  // of the translation, by the words that both sides leave unexplained
};

}  // namespace

void find_other_words(const MemorySet& memories, const SegmentPair& pair, const Coverage& coverage,
                      Evidence& evidence, const AreOpposed& are_opposed,
                      const OppositesOf& opposites_of, std::vector<Fault>& out) {
  const int longer = std::max(pair.source.size(), pair.target.size());
  if (!memories.statistics().trained() || longer > kMaxAlignedTokens) return;
  OtherWords other_words(memories, pair, coverage, evidence, are_opposed);
  other_words.find(out);
  other_words.find_listed(opposites_of, out);
}

}  // namespace paramatch::learning
