#include "learning/checking/coverage.h"

#include "learning/checking/negation_pairs.h"

namespace paramatch::learning {
namespace {

constexpr float kLeastLinks = 0.4F;
// A word covers another if it is this likely given that one, or that one given it.
constexpr float kLeastOwnChance = 0.01F, kLeastReverseChance = 0.04F;
constexpr float kLeastChanceOfSmallWord = 0.25F;
constexpr uint32_t kCoverageSamples = 24;
constexpr float kFreeTranslationShare = 0.06F;
constexpr float kDoubtOfLeader = 3;  // covered examples
constexpr float kWeightOfAlone = 5;  // units
constexpr float kShareIfSetPhrase = 0.8F, kShareIfUncaused = 0.4F;

bool are_alike(const SegmentPair& pair, int i, int j) {
  return pair.source.parts[i].key == pair.target.parts[j].key ||
         are_cognates(pair.source.spelling(i), pair.target.spelling(j));
}

class CoverageFinder {
 public:
  CoverageFinder(const Statistics& statistics, const SegmentPair& pair, Evidence& evidence)
      : statistics_(statistics), pair_(pair), evidence_(evidence), lexical_(statistics) {
    for (int side = 0; side < 2; ++side) {
      const Segment& segment = side_of(pair, side);
      for (int at = 0; at < segment.size(); ++at) {
        const LexicalWord& word =
            words_[side].emplace_back(lexical_.word(side, segment, at, evidence.is_learned()));
        coverage_[side].push_back({word.is_word && !word.is_omissible, word.is_negation});
      }
    }
  }

  Coverage find() {
    cover_by_lexicon();
    cover_negations(statistics_, pair_, evidence_.is_learned(), coverage_);
    for (int side = 0; side < 2; ++side) {
      for (int at = 0; at < length(coverage_[side]); ++at) {
        CoveredWord& word = coverage_[side][at];
        if (word.is_covered || !word.is_content) continue;
        float chance = side == kSource ? chance_in_examples(at) : chance_in_lexicon(at);
        if (word.is_negation) chance = std::min(chance, 1 - words_[side][at].chance_of_negation);
        word.surprise = word.is_covered ? 0 : -std::log(chance);
      }
    }
    return std::move(coverage_);
  }

 private:
  // Whether `other` can stand for `own`, given how often the two are linked.
  bool covers(const LexicalWord& own, const LexicalWord& other, float links) const {
    if (links < kLeastLinks || !other.is_word) return false;
    if (other.is_omissible) return links >= kLeastChanceOfSmallWord * own.links;
    return links >= kLeastOwnChance * own.links || links >= kLeastReverseChance * other.links;
  }

  void cover_by_lexicon() {
    const int sizes[2] = {pair_.source.size(), pair_.target.size()};
    std::array<std::vector<float>, 2> best{std::vector<float>(sizes[0]),
                                           std::vector<float>(sizes[1])};
    const float own_links = evidence_.is_learned();
    for (int i = 0; i < sizes[0]; ++i) {
      if (!words_[0][i].is_word) continue;
      const LinkCounts::Row row = statistics_.lexicon.counts.row(words_[0][i].stem);
      for (const LexicalWord& other : words_[1]) row.expect_get(other.stem);
      for (int j = 0; j < sizes[1]; ++j) {
        const LexicalWord* two[2] = {&words_[0][i], &words_[1][j]};
        if (!two[1]->is_word || (two[0]->is_omissible && two[1]->is_omissible)) continue;
        const float links = statistics_.lexicon.count(two[0]->stem, two[1]->stem) - own_links;
        const bool alike = are_alike(pair_, i, j);
        if (links < kLeastLinks && !alike) continue;
        for (int side = 0; side < 2; ++side) {
          if (two[side]->only_negates || (!alike && !covers(*two[side], *two[1 - side], links)))
            continue;
          const int at = side ? j : i;
          const float score = alike + (links + 1) / (two[0]->links + two[1]->links + 1);
          coverage_[side][at].is_covered = true;
          if (score > best[side][at])
            best[side][at] = score, coverage_[side][at].partner = side ? i : j;
        }
      }
    }
  }

  // The chance that a source word is not covered, alone or beside either neighbour: "not later"
  // needs no negation in French. Units that the lexicon has not counted may cover it after all.
  float chance_in_examples(int at) {
    float chance = 0;
    for (const Range phrase : {Range{at, at + 1}, {at - 1, at + 1}, {at, at + 2}}) {
      if (phrase.begin < 0 || phrase.end > pair_.source.size()) continue;
      // What a negation follows seldom takes it in, as in "whether or not", and a value never does.
      const bool leads_negation = words_[0][at].is_negation && phrase.begin < at;
      if (leads_negation && !words_[0][phrase.begin].is_word) continue;
      float all = leads_negation ? kDoubtOfLeader : 0, uncovered = 0;
      const bool is_alone = phrase.size() == 1;
      const std::vector<Example>& examples = evidence_.examples(phrase, kCoverageSamples);
      // "Au moins" for "not less" does not excuse a target that has "inférieur".
      const auto is_worded_alike = [&](const Example& example) {
        return has_translation_of(example, example.phrase.begin + (phrase.begin == at));
      };
      const bool has_its_like =
          words_[0][at].is_negation && !is_alone && std::ranges::any_of(examples, is_worded_alike);
      for (const Example& example : examples) {
        if (has_its_like && !is_worded_alike(example)) continue;
        ++all;
        uncovered += !is_covered_in(example, example.phrase.begin + at - phrase.begin, at);
      }
      // One unit may be misaligned, or put freely, so it excuses no lost negation.
      if (words_[0][at].is_negation && !is_alone) --uncovered;
      const float prior = words_[0][at].is_negation && lexical_.has_list(kTarget) ? 0.2F : 1;
      chance =
          std::max(chance, is_alone ? (uncovered + prior) / (all + 1.5F) : uncovered / (all + 1));
    }
    return chance;
  }

  // Whether the target has a content word that an example has for its source's word at `i`.
  bool has_translation_of(const Example& example, int i) const {
    const CorpusToken& token = example.source[i];
    for (int j = token.first; j <= token.last; ++j) {
      if (example.statistics->is_content_word(kTarget, example.target[j].word) &&
          evidence_.find_in_target(example, j).size())
        return true;
    }
    return false;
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
    for (int j = 0; j < example.target.size && word.is_negation; ++j) {
      const WordId other = example.target[j].word;
      if ((lexical_.has_list(kTarget) && lexical_.negates(kTarget, other)) ||
          carries_negation(statistics_, kSource, example.source, i, other,
                           statistics_.vocabulary().spelling(other), true))
        return true;
    }
    for (int j = token.first; j <= token.last && !word.only_negates; ++j) {
      const LexicalWord other = lexical_.word(kTarget, example.target[j].word);
      if (covers(word, other, statistics_.lexicon.count(word.stem, other.stem) - 1)) return true;
    }
    return false;
  }

  // A target word's occurrences cannot be looked up, so this is rougher.
  float chance_in_lexicon(int at) const {
    const LexicalWord& word = words_[kTarget][at];
    const float unlinked = word.links > 0 ? statistics_.lexicon.unlinked[kTarget][word.stem] : 0;
    const float all = std::max(word.links - 1 - evidence_.is_learned(), 0.0F) + unlinked;
    const float prior = word.is_negation && lexical_.has_list(kSource) ? 0.2F : 1;
    const float by_links = (unlinked + kFreeTranslationShare * all + prior) / (all + 1.5F);
    return word.is_negation ? chance_of_lone_negation(at, by_links) : std::min(1.0F, by_links);
  }

  // The aligner often leaves one without a link, as it does "no" in "no se pudo", so whole units
  // are asked too. Its neighbours tell most: "non aggiornato" needs no "not", and "少ない" has
  // none.
  float chance_of_lone_negation(int at, float by_links) const {
    const Negations& negations = statistics_.negations;
    const Sentence target = pair_.target.tokens;
    const auto lone = [&](Negations::Uses uses) { return 1 - uses.chance(evidence_.is_learned()); };
    const float alone = std::min({1.0F, by_links, lone(negations.of_negation(target[at].word))});
    // In those units something brought it. If nothing here does, only a set phrase excuses it.
    const bool has_cause = std::ranges::any_of(pair_.source.tokens, [&](const CorpusToken& token) {
      return lexical_.may_cause_negation(token.word);
    });
    float chance = 0;
    for (const int left : {at - 1, at}) {
      const auto uses = negations.of_neighbours(word_at(target, left), word_at(target, left + 1));
      const bool is_set_phrase =
          statistics_.is_content_word(kTarget, word_at(target, left + (left == at)));
      const float lonely = std::max(0.0F, uses.all - uses.implying - evidence_.is_learned());
      const float share = has_cause ? 1 : is_set_phrase ? kShareIfSetPhrase : kShareIfUncaused;
      chance =
          std::max(chance, share * (lonely + kWeightOfAlone * alone) / (uses.all + kWeightOfAlone));
    }
    return chance;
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
