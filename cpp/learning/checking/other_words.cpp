#include "learning/checking/other_words.h"

#include "learning/checking/contrast.h"

namespace paramatch::learning {
namespace {

constexpr float kFewestLinks = 3;
constexpr float kLeastShareIfUsual = 0.2F, kMostShareIfOther = 0.08F;
constexpr int kLettersOfOneRoot = 4;
constexpr int kNeighboursAsked = 2, kFarthestFromPlace = 4;
constexpr uint32_t kVouchingSamples = 24;
// Logarithms of odds, rounded from a logistic regression on real pairs and planted opposites.
constexpr float kWeightOfLinks = -0.2F, kWeightOfFreedom = -0.8F, kWeightOfSideBySide = 0.6F;
constexpr float kLeastOddsIfOpposed = -1, kLeastOdds = 3.5F;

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
    std::vector<int> ours = unexplained(kSource), theirs = unexplained(kTarget);
    if (ours.empty() || theirs.empty()) return;
    PairAligner aligner;
    linked_ = pair_;
    statistics_.align(linked_, aligner);
    for (const Side side : {kSource, kTarget}) {
      for (int at = 0; at < length(coverage_[side]); ++at)
        uncovered_ += is_uncovered_word(coverage_, side, at);
    }
    for (const int j : theirs) {
      int best = -1;
      float most = 0;
      for (const int i : ours) {
        const float odds = may_stand_for(i, j) ? spare_odds(i, j) : 0;
        if (odds > most && !is_vouched_for(i, j)) best = i, most = odds;
      }
      if (best < 0) continue;
      const Text meant(vocabulary_.spelling(usual(kTarget, j)));
      if (!is_still_held(meant)) continue;
      out.push_back(
          {FaultKind::kOtherWord,
           {pair_.source.characters_of({best, best + 1}), pair_.target.characters_of({j, j + 1})},
           1 / (1 + std::exp(-most / 2)),
           meant});
      std::erase(ours, best);
    }
  }

 private:
  WordId word(int side, int at) const { return side_of(pair_, side).tokens[at].word; }
  WordId usual(int side, int at) const {
    return statistics_.usual_counterpart(side, word(side, at));
  }
  float links(int side, int at) const {
    return statistics_.lexicon.linked[side][vocabulary_.stem(word(side, at))] -
           evidence_.is_learned();
  }
  // The share of a word's links that go to a word of the other side.
  float share(int side, int at, WordId other) const {
    const float count =
        statistics_.lexicon.count(side, vocabulary_.stem(word(side, at)), vocabulary_.stem(other));
    return (count - evidence_.is_learned()) / (links(side, at) + 1);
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

  bool may_stand_for(int i, int j) const {
    // "Not valid" is "invalid".
    if (is_near_negation(coverage_, kSource, i) != is_near_negation(coverage_, kTarget, j))
      return false;
    const WordId meant = usual(kTarget, j);
    const auto is_meant = [&](const CorpusToken& token) {
      return vocabulary_.stem(token.word) == vocabulary_.stem(meant);
    };
    const TextView own = vocabulary_.spelling(word(kSource, i));
    return meant != kUnknown && own.size() > 1 && vocabulary_.spelling(meant).size() > 1 &&
           share(kTarget, j, meant) >= kLeastShareIfUsual &&
           share(kSource, i, word(kTarget, j)) <= kMostShareIfOther &&
           shared_beginning(own, vocabulary_.spelling(meant)) <
               std::min(kLettersOfOneRoot, length(own)) &&
           std::ranges::none_of(pair_.source.tokens, is_meant) && is_in_place(i, j);
  }

  bool are_opposed(int i, int j) const {
    const auto is_opposed = [&](Side side, int at, WordId other) {
      return other != kUnknown && are_opposed_(side, Text(vocabulary_.spelling(word(side, at))),
                                               Text(vocabulary_.spelling(other)));
    };
    return is_opposed(kSource, i, usual(kTarget, j)) || is_opposed(kTarget, j, usual(kSource, i));
  }

  // What is left over those that a finding needs. Most such pairs are near synonyms, so the two
  // words must be known to differ: by a list, or by how the memory uses them.
  float spare_odds(int i, int j) const {
    float odds = coverage_[kSource][i].surprise + coverage_[kTarget][j].surprise +
                 kWeightOfLinks * std::log(links(kSource, i) * links(kTarget, j)) +
                 kWeightOfFreedom * std::log1p(uncovered_);
    const bool is_listed = are_opposed(i, j);
    if (!is_listed && odds < kLeastOddsIfOpposed) return 0;
    const Contrast contrast = contrast_of(statistics_, word(kSource, i), usual(kTarget, j));
    odds += kWeightOfSideBySide * contrast.side_by_side;
    return odds - std::min(kLeastOdds - contrast.like_places,
                           is_listed ? kLeastOddsIfOpposed : kLeastOdds);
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
          if (!evidence_.find_in_target(example, k).contains(j)) continue;
          if (example.recent || example.statistics != &statistics_) return true;
          ++vouching;
        }
      }
      if (vouching >= kLeastShareIfUsual * static_cast<float>(examples.size() + 1)) return true;
    }
    return false;
  }

  // Whether the target's word is near the translation of a neighbour, or at the same end.
  bool is_in_place(int i, int j) const {
    const auto is_near = [&](int other) { return std::abs(other - j) <= kFarthestFromPlace; };
    for (const int step : {-1, 1}) {
      for (int k = i + step, asked = 0; asked < kNeighboursAsked; k += step) {
        if (k < 0 || k == pair_.source.size()) {
          if (is_near(k < 0 ? -1 : pair_.target.size())) return true;
          break;
        }
        const CorpusToken& token = linked_.source.tokens[k];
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
  SegmentPair linked_;
  float uncovered_ = 0;  // content words, which show how free the translation is
};

}  // namespace

void find_other_words(const MemorySet& memories, const SegmentPair& pair, const Coverage& coverage,
                      Evidence& evidence, const AreOpposed& are_opposed, std::vector<Fault>& out) {
  const int longer = std::max(pair.source.size(), pair.target.size());
  if (memories.statistics().trained() && longer <= kMaxAlignedTokens)
    OtherWords(memories, pair, coverage, evidence, are_opposed).find(out);
}

}  // namespace paramatch::learning
