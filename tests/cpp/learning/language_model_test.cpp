#include <map>

#include "learning/language_model/word_classes.h"
#include "learning/toy_memory.h"

namespace paramatch::learning {
namespace {

// Interpolated Kneser-Ney, straight from its definition.
double naive_trigram_chance(const Bitext& bitext, WordId first, WordId second, WordId word) {
  constexpr double kDiscount = 0.8;
  std::map<std::array<WordId, 3>, double> trigrams;
  for (size_t unit = 0; unit < bitext.size(); ++unit) {
    std::array<WordId, 3> last{};
    for (int at = 0; at <= bitext.target(unit).size; ++at) {
      ++trigrams[last = {last[1], last[2], bitext.target(unit)[at].word}];
    }
  }
  std::map<std::array<WordId, 2>, double> bigrams;
  for (const auto& entry : trigrams) ++bigrams[{entry.first[1], entry.first[2]}];
  double contexts = 0.5;
  for (const auto& entry : bigrams) contexts += entry.first[1] == word;
  const auto interpolated = [&](const auto& counts, auto has_context, double lower) {
    double own = 0, total = 0, kinds = 0;
    for (const auto& [ngram, count] : counts) {
      if (!has_context(ngram)) continue;
      total += count, ++kinds;
      if (ngram.back() == word) own = count - kDiscount;
    }
    return total > 0 ? (own + kDiscount * kinds * lower) / total : lower;
  };
  const double unigram =
      contexts / static_cast<double>(bigrams.size() + bitext.vocabulary.size() / 2);
  const double bigram =
      interpolated(bigrams, [&](const auto& n) { return n[0] == second; }, unigram);
  return interpolated(
      trigrams, [&](const auto& n) { return n[0] == first && n[1] == second; }, bigram);
}

Bitext bitext_of_targets(const std::vector<Text>& targets, int times) {
  Bitext bitext(english_to_french());
  for (int k = 0; k < times * length(targets); ++k)
    bitext.add({k + 1, U"a b c", targets[k % targets.size()]});
  return bitext;
}

}  // namespace

TEST(LanguageModel, NgramsAreCountedAsAMapCountsThem) {
  std::mt19937 random(6);
  std::vector<Text> targets(400);
  for (Text& target : targets) {
    for (int k = random() % 9; k >= 0; --k) target += Text(1, U'a' + random() % 20) + U' ';
  }
  const Bitext bitext = bitext_of_targets(targets, 1);
  std::vector<WordId> own(bitext.vocabulary.size()), classes(own.size());
  for (WordId word = 1; word < own.size(); ++word) own[word] = word, classes[word] = 1 + word % 3;
  const NgramCounts of_words(bitext, bitext.all_units());
  for (const auto& [counts, ids] :
       {std::pair(of_words, own), {NgramCounts(of_words, classes), classes}}) {
    std::map<std::vector<WordId>, uint32_t> trigrams, bigrams, contexts;
    for (size_t unit = 0; unit < bitext.size(); ++unit) {
      const Sentence target = bitext.target(unit);
      const auto id = [&](int at) { return at < 0 ? WordId{kBoundary} : ids[target[at].word]; };
      for (int at = 0; at <= target.size; ++at) {
        ++bigrams[{id(at - 1), id(at)}];
        contexts[{id(at - 1), id(at)}] += ++trigrams[{id(at - 2), id(at - 1), id(at)}] == 1;
      }
    }
    using Listed = std::vector<std::pair<std::vector<WordId>, uint32_t>>;
    Listed threes, twos, continued;
    for (const NgramCount& one : counts.trigrams)
      threes.push_back({{one.last(2), one.last(1), one.last()}, one.count});
    for (const NgramCount& one : counts.bigrams) {
      twos.push_back({{one.last(1), one.last()}, one.count});
      continued.push_back({twos.back().first, one.contexts});
    }
    EXPECT_EQ(threes, Listed(trigrams.begin(), trigrams.end()));
    EXPECT_EQ(twos, Listed(bigrams.begin(), bigrams.end()));
    EXPECT_EQ(continued, Listed(contexts.begin(), contexts.end()));
  }
}

TEST(LanguageModel, ChancesAreThoseOfKneserNey) {
  Bitext bitext(english_to_french());
  for (UnitText& unit : toy_units(20, 6)) bitext.add(unit);
  const NgramModel model(NgramCounts(bitext, bitext.all_units()));
  std::mt19937 random(6);
  for (int round = 0; round < 60; ++round) {
    const Sentence text = bitext.target(random() % 4 * 5), other = bitext.target(random() % 4 * 5);
    const int at = static_cast<int>(random() % 5);
    const WordId first = (round % 3 ? text : other)[at].word, second = text[at + 1].word,
                 word = (round % 2 ? text : other)[at + 2].word;
    EXPECT_NEAR(model.score(first, second, word).log_chance,
                std::log(naive_trigram_chance(bitext, first, second, word)), 0.01);
  }
}

TEST(LanguageModel, WithRareTrigramsLeftOutTheChancesStillAddUp) {
  Bitext bitext(english_to_french());
  for (UnitText& unit : toy_units(60, 6)) bitext.add(unit);
  const NgramCounts counts(bitext, bitext.all_units());
  const NgramModel whole(counts), pruned(counts, 10);
  int lost = 0;
  for (size_t unit = 0; unit < bitext.size(); unit += 5) {
    const Sentence text = bitext.target(unit);
    double total = 0;
    for (WordId word = 0; word < bitext.vocabulary.size(); ++word) {
      const NgramModel::Score own = pruned.score(text[1].word, text[2].word, word);
      total += std::exp(own.log_chance);
      lost += own.order < whole.score(text[1].word, text[2].word, word).order;
    }
    EXPECT_NEAR(total, 1, 0.02);
  }
  EXPECT_GT(lost, 0);
}

TEST(LanguageModel, WordsThatBehaveAlikeShareAClass) {
  std::vector<Text> targets;
  for (char32_t letter = U'a'; letter <= U'z'; ++letter) {
    for (const Text& article : {Text(U"la "), Text(U"ma ")})
      targets.push_back(article + letter + U"ation verte");
    for (const Text& article : {Text(U"le "), Text(U"mon ")})
      targets.push_back(article + letter + U"ement vert");
  }
  const Bitext bitext = bitext_of_targets(targets, 1);
  const std::vector<WordId> classes = word_classes(bitext.vocabulary, {bitext, bitext.all_units()});
  const auto class_of = [&](const Text& word) {
    return classes[Segment(word, kTarget, bitext.vocabulary).tokens[0].word];
  };
  EXPECT_EQ(class_of(U"yation"), class_of(U"zation"));
  EXPECT_NE(class_of(U"zation"), class_of(U"zement"));
}

TEST(LanguageModel, AVerbCallsForItsParticle) {
  std::vector<Text> targets(9, U"Der Wert steht in der Liste.");
  targets.push_back(U"Legt die neue Breite fest.");
  const Bitext bitext = bitext_of_targets(targets, 10);
  const Segment words(U"Legt fest Der", kTarget, bitext.vocabulary);
  const auto particles = find_particles(bitext, bitext.all_units());
  EXPECT_TRUE(particles[words.tokens[0].word].takes(words.tokens[1].word));
  EXPECT_EQ(particles[words.tokens[2].word].demand, 0);
}

TEST(LanguageModel, ANounAgreesWithItsArticleAcrossOtherWords) {
  std::vector<Text> targets;
  for (char32_t letter = U'a'; letter <= U'z'; ++letter) {
    targets.push_back(Text(U"das Dokument Nummer") + letter);
    targets.push_back(Text(U"die Tabelle Nummer") + letter);
  }
  targets.push_back(U"gesamte , Ende");
  const Bitext bitext = bitext_of_targets(targets, 1);
  const Agreement agreement(TargetSample(bitext, bitext.all_units()));
  const auto score = [&](const Text& text) {
    Agreement::Scope scope;
    float sum = 0;
    const Segment words(text, kTarget, bitext.vocabulary);
    for (const CorpusToken& token : words.tokens) sum += agreement.pass(scope, token.word);
    return sum;
  };
  EXPECT_GT(score(U"die gesamte Tabelle"), -0.5F);
  EXPECT_LT(score(U"das gesamte Tabelle"), -2);
  EXPECT_EQ(score(U"das , Tabelle"), 0);
}

TEST(LanguageModel, ATranslationIsAsLongAsItsSource) {
  const Bitext bitext = bitext_of_targets({U"un deux trois quatre cinq six"}, 100);
  const Lengths lengths(TargetSample(bitext, bitext.all_units()));
  const auto length_of = [&](const Text& text, Side side) {
    return lengths.of(Segment(text, side, bitext.vocabulary), side);
  };
  EXPECT_NEAR(length_of(U"a b c", kSource), 6, 0.1);
  EXPECT_NEAR(length_of(U"un deux trois quatre cinq six", kTarget), 6, 0.1);
  EXPECT_NEAR(length_of(U"quatrevingtseize", kTarget), length_of(U"deux cinq", kTarget), 1e-4);
}

TEST(LanguageModel, AnElidedWordWantsAVowel) {
  std::vector<Text> targets;
  for (char32_t letter = U'a'; letter <= U'z'; ++letter)
    targets.push_back(Text(U"l'a") + letter + U" le b" + letter);
  const Bitext bitext = bitext_of_targets(targets, 1);
  const InitialLetters initials(bitext.vocabulary, {bitext, bitext.all_units()});
  const WordId elided = bitext.target(0)[0].word;
  EXPECT_EQ(initials.log_ratio(elided, U'a'), 0);
  EXPECT_LT(initials.log_ratio(elided, U'b'), -2);
}

}  // namespace paramatch::learning
