#include "learning/checking/coverage.h"

namespace paramatch::learning {
namespace {

constexpr float kLeastLinks = 0.4F;
// A word covers another if it is this likely given that one, or that one given it.
constexpr float kLeastOwnChance = 0.01F, kLeastReverseChance = 0.04F;
constexpr float kLeastChanceOfSmallWord = 0.25F;
constexpr float kLeastChanceOfNegativeWord = 0.05F;  // that a word such as "lack" gives a negation
constexpr int kCognateLetters = 5;
constexpr uint32_t kCoverageSamples = 24;
constexpr float kFreeTranslationShare = 0.06F;

bool are_cognates(const SegmentPair& pair, int i, int j) {
  return pair.source.parts[i].key == pair.target.parts[j].key ||
         shared_beginning(pair.source.spelling(i), pair.target.spelling(j)) >= kCognateLetters;
}

class CoverageFinder {
 public:
  CoverageFinder(const Statistics& statistics, const SegmentPair& pair, Evidence& evidence)
      : statistics_(statistics), pair_(pair), evidence_(evidence), lexical_(statistics) {
    for (int side = 0; side < 2; ++side) {
      const Segment& segment = side_of(pair, side);
      for (int at = 0; at < segment.size(); ++at) {
        const LexicalWord& word = words_[side].emplace_back(lexical_.word(side, segment, at));
        coverage_[side].push_back({word.is_word && !word.is_omissible, word.is_negation});
      }
    }
  }

  Coverage find() {
    cover_by_lexicon();
    for (int side = 0; side < 2; ++side) uncover_extra_negations(side);
    for (int side = 0; side < 2; ++side) {
      for (int at = 0; at < length(coverage_[side]); ++at) {
        CoveredWord& word = coverage_[side][at];
        if (word.is_covered || !word.is_content) continue;
        const float chance = side == kSource ? chance_in_examples(at) : chance_in_lexicon(at);
        word.surprise = word.is_covered ? 0 : -std::log(chance);
      }
    }
    return std::move(coverage_);
  }

 private:
  // Whether `other` can stand for `own`, given how often the two are linked.
  bool covers(const LexicalWord& own, const LexicalWord& other, float links) const {
    if (own.is_negation && other.is_negation) return true;
    if (links < kLeastLinks || !other.is_word) return false;
    if (other.is_omissible) return links >= kLeastChanceOfSmallWord * own.links;
    if (own.is_negation)
      return links >= kLeastChanceOfNegativeWord * other.links && !lexical_.escorts_negation(other);
    return links >= kLeastOwnChance * own.links || links >= kLeastReverseChance * other.links;
  }

  void cover_by_lexicon() {
    const int sizes[2] = {pair_.source.size(), pair_.target.size()};
    std::array<std::vector<float>, 2> best{std::vector<float>(sizes[0]),
                                           std::vector<float>(sizes[1])};
    const float own_links = evidence_.is_learned();
    for (int i = 0; i < sizes[0]; ++i) {
      if (!words_[0][i].is_word) continue;
      for (const LexicalWord& other : words_[1])
        statistics_.lexicon.counts.expect_get(
            LinkCounts::key_of_pair(words_[0][i].stem, other.stem));
      for (int j = 0; j < sizes[1]; ++j) {
        const LexicalWord* two[2] = {&words_[0][i], &words_[1][j]};
        if (!two[1]->is_word || (two[0]->is_omissible && two[1]->is_omissible)) continue;
        const float links = lexical_.count(kSource, two[0]->stem, two[1]->stem) - own_links;
        const bool alike = are_cognates(pair_, i, j);
        if (links < kLeastLinks && !alike && !two[0]->is_negation) continue;
        for (int side = 0; side < 2; ++side) {
          if (!alike && !covers(*two[side], *two[1 - side], links)) continue;
          const int at = side ? j : i;
          const float score = alike + (links + 1) / (two[0]->links + two[1]->links + 1);
          coverage_[side][at].is_covered = true;
          if (score > best[side][at])
            best[side][at] = score, coverage_[side][at].partner = side ? i : j;
        }
      }
    }
  }

  // Negations that stand close together, as ne and pas do, are one. Gives the first of each.
  std::vector<int> negations_of(int side) const {
    std::vector<int> firsts;
    for (int at = 0, last = -kNegationReach - 1; at < length(words_[side]); ++at) {
      if (!words_[side][at].is_negation) continue;
      if (at - last > kNegationReach) firsts.push_back(at);
      last = at;
    }
    return firsts;
  }

  // One negation cannot cover two that stand far apart: it goes to the nearer.
  void uncover_extra_negations(int side) {
    std::vector<int> own = negations_of(side);
    const std::vector<int> others = negations_of(1 - side);
    if (others.empty() || own.size() <= others.size()) return;
    const float scale = static_cast<float>(words_[side].size()) / length(words_[1 - side]);
    const auto distance = [&](int at) {
      float least = kMaxAlignedTokens;
      for (int other = 0; other < length(words_[1 - side]); ++other) {
        const bool is_negative =
            covers(words_[side][at], words_[1 - side][other],
                   lexical_.count(side, words_[side][at].stem, words_[1 - side][other].stem));
        if (is_negative) least = std::min(least, std::abs(scale * other - at));
      }
      return least;
    };
    const int farthest = std::ranges::max(own, {}, distance);
    if (distance(farthest) > 2 * kNegationReach) coverage_[side][farthest].is_covered = false;
  }

  // The chance that a source word is not covered, alone or beside either neighbour: "not later"
  // needs no negation in French. Units that the lexicon has not counted may cover it after all.
  float chance_in_examples(int at) {
    float chance = 0;
    for (const Range phrase : {Range{at, at + 1}, {at - 1, at + 1}, {at, at + 2}}) {
      if (phrase.begin < 0 || phrase.end > pair_.source.size()) continue;
      float all = 0, uncovered = 0;
      for (const Example& example : evidence_.examples(phrase, kCoverageSamples)) {
        ++all;
        uncovered += !is_covered_in(example, example.phrase.begin + at - phrase.begin, at);
      }
      const bool is_alone = phrase.size() == 1;
      const float prior = words_[0][at].is_negation && lexical_.has_list(kTarget) ? 0.2F : 1;
      chance =
          std::max(chance, is_alone ? (uncovered + prior) / (all + 1.5F) : uncovered / (all + 1));
    }
    return chance;
  }

  bool is_covered_in(const Example& example, int i, int own) {
    const CorpusToken& token = example.source[i];
    const LexicalWord& word = words_[0][own];
    const bool is_counted = !example.recent && example.statistics == &statistics_;
    for (int j = token.first; j <= token.last && !word.is_negation; ++j) {
      const WordId theirs = example.target[j].word;
      if (example.statistics->is_function_word(kTarget, theirs) || is_value(theirs)) continue;
      const Range found = evidence_.find_in_target(example, j);
      for (int at = found.begin; at < found.end; ++at) {
        // The lexicon has had its say on the word itself, but does not see into compounds.
        if (is_counted && words_[kTarget][at].stem == statistics_.vocabulary().stem(theirs))
          continue;
        if (is_counted && token.last > token.first + 1) continue;
        coverage_[kSource][own].is_covered = coverage_[kTarget][at].is_covered = true;
      }
    }
    if (!is_counted) return token.linked();
    // A negation's links are often astray, so the whole target is looked at.
    const Range near = word.is_negation ? Range{0, example.target.size}
                                        : Range{token.first, token.linked() ? token.last + 1 : 0};
    for (int j = near.begin; j < near.end; ++j) {
      const LexicalWord other = lexical_.word(kTarget, example.target[j].word);
      if (covers(word, other, lexical_.count(kSource, word.stem, other.stem) - 1)) return true;
    }
    return false;
  }

  // A target word's occurrences cannot be looked up, so this is rougher.
  float chance_in_lexicon(int at) const {
    const LexicalWord& word = words_[kTarget][at];
    const float unlinked = word.links > 0 ? statistics_.lexicon.unlinked[kTarget][word.stem] : 0;
    const float all = std::max(word.links - 1 - evidence_.is_learned(), 0.0F) + unlinked;
    const float prior = word.is_negation && lexical_.has_list(kSource) ? 0.2F : 1;
    return std::min(1.0F, (unlinked + kFreeTranslationShare * all + prior) / (all + 1.5F));
  }

  const Statistics& statistics_;
  const SegmentPair& pair_;
  Evidence& evidence_;
  Lexical lexical_;
  std::array<std::vector<LexicalWord>, 2> words_;
  Coverage coverage_;
};

}  // namespace

Coverage coverage_of(const Statistics& statistics, const SegmentPair& pair, Evidence& evidence) {
  return CoverageFinder(statistics, pair, evidence).find();
}

}  // namespace paramatch::learning
