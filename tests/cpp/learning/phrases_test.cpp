#include <numeric>
#include <set>

#include "learning/toy_memory.h"

namespace paramatch::learning {

TEST(Phrases, TheSuffixArrayFindsWhatAScanDoes) {
  const Bitext& bitext = toy_bitext();
  const SuffixArray& phrases = toy_statistics().phrases;
  std::mt19937 random(4);
  for (int round = 0; round < 100; ++round) {
    const Sentence text = bitext.source(random() % bitext.size());
    const int size = std::min(text.size, 1 + round % kMaxPhrase),
              begin = static_cast<int>(random() % (text.size - size + 1));
    std::set<std::pair<uint32_t, int>> expected, found;
    for (uint32_t unit = 0; unit < bitext.size(); ++unit) {
      const Sentence source = bitext.source(unit);
      for (int at = 0; at + size <= source.size; ++at) {
        const auto alike = [](const CorpusToken& a, const CorpusToken& b) {
          return a.word == b.word;
        };
        if (std::equal(&text[begin], &text[begin + size], &source[at], alike))
          expected.emplace(unit, at);
      }
    }
    std::vector<SuffixArray::Place> places;
    phrases.sample(bitext, phrases.find(bitext, text, {begin, begin + size}), UINT32_MAX, places);
    for (const SuffixArray::Place& place : places) found.emplace(place.unit, place.begin);
    EXPECT_EQ(found, expected);
  }
}

TEST(Phrases, ContextsAreInOrderWithMoreWordsThanTwoBytesCanNumber) {
  constexpr int kWords = UINT16_MAX + 10, kDepth = 3;
  Bitext bitext(english_to_french());
  bitext.add({1, U"word", U"mot"});
  Subword part{{0, 1}};
  while (bitext.vocabulary.size() < kWords)
    part.stem = ++part.key, bitext.vocabulary.add(part, U"w");
  std::mt19937 random(6);
  std::vector<CorpusToken>& tokens = bitext.tokens[kSource];
  tokens.assign(2000, kBoundaryToken);
  for (CorpusToken& token : std::span(tokens).first(1999)) token.word = kWords - 1 - random() % 20;
  bitext.starts[kSource][1] = narrow(tokens.size());

  const ContextOrder order(bitext, kSource, {0}, ContextOrder::Reading::kForwards, kDepth);
  std::vector<uint32_t> expected(tokens.size() - 1), found;
  std::iota(expected.begin(), expected.end(), 0);
  std::ranges::stable_sort(expected, {}, [&](uint32_t at) {
    std::vector<WordId> words;
    for (uint32_t k = at; k < at + kDepth && k < tokens.size(); ++k)
      words.push_back(WordId{tokens[k].word});
    return words;
  });
  for (size_t k = 0; k < order.places.size(); ++k) found.push_back(order.places[k]);
  EXPECT_EQ(found, expected);
}

TEST(Phrases, APairIsExtractedOnlyIfNoLinkLeavesIt) {
  std::mt19937 random(5);
  for (int round = 0; round < 500; ++round) {
    std::vector<CorpusToken> source(5, kBoundaryToken), target(6, kBoundaryToken);
    Links links(random() % 6);
    for (auto& link : links) link = {random() % 5, random() % 6};
    apply_links(links, source, target);
    const int begin = static_cast<int>(random() % 5);
    const Range phrase{begin, begin + 1 + static_cast<int>(random() % (5 - begin))};
    std::optional<Range> expected = Range{};
    for (const auto& [i, j] : links) {
      if (!phrase.contains(i)) continue;
      expected = expected->size()
                     ? Range{std::min(expected->begin, j), std::max(expected->end, j + 1)}
                     : Range{j, j + 1};
    }
    for (const auto& [i, j] : links) {
      if (expected && expected->contains(j) && !phrase.contains(i)) expected.reset();
    }
    EXPECT_EQ(translation_of(source, target, phrase), expected);
  }
}

TEST(Phrases, ATranslationInTwoPartsHasAGap) {
  std::vector<CorpusToken> source(2, kBoundaryToken), target(3, kBoundaryToken);
  apply_links({{0, 0}, {1, 1}, {0, 2}}, source, target);
  EXPECT_EQ(gap_in_translation(source, target, 0), (Range{1, 2}));
  EXPECT_FALSE(gap_in_translation(source, target, 1));
}

TEST(Phrases, FormsOfOneWordAreInflections) {
  const Inflections forms = toy_statistics().inflections[toy_word(kTarget, U"vert")];
  EXPECT_EQ(forms, (Inflections{toy_word(kTarget, U"verte")}));
}

TEST(Phrases, WordsThatAgreeHaveOneEnding) {
  const auto ending = [](const Text& word) {
    return toy_statistics().endings[toy_word(kTarget, word)];
  };
  EXPECT_EQ(ending(U"verte"), ending(U"noire"));
  EXPECT_EQ(ending(U"vert"), ending(U"noir"));
  EXPECT_NE(ending(U"verte"), ending(U"vert"));
}

TEST(Phrases, ACapitalThatComesFromTheSourceIsNotAWordsOwn) {
  std::vector<UnitText> units = toy_units(100, 1);
  for (int id = 101; id < 300; ++id) units.push_back({id, U"open the Map", U"ouvre la Carte"});
  const Model model = model_of(units);
  const Statistics& statistics = *model.state.statistics;
  const WordId word = Segment(U"carte", kTarget, statistics.vocabulary()).tokens[0].word;
  EXPECT_EQ(statistics.vocabulary().usual_casing(word), Casing::kTitle);
  EXPECT_EQ(statistics.casings[word], Casing::kLower);
}

TEST(Phrases, AnAdjectiveChangesPlacesWithItsNoun) {
  const WordOrder& order = toy_statistics().order;
  EXPECT_GT(order.inversion(toy_word(kSource, U"green"), toy_word(kSource, U"file")), 0.8F);
  EXPECT_LT(order.inversion(toy_word(kSource, U"file"), toy_word(kSource, U"in")), 0.2F);
}

// Units of two words on each side. Those from `first_swapped` on are linked crosswise.
Bitext bitext_of_pairs(const std::vector<std::pair<Text, Text>>& units, size_t first_swapped) {
  Bitext bitext(english_to_french());
  for (const auto& [source, target] : units) {
    const size_t unit = bitext.size();
    bitext.add({static_cast<int64_t>(unit) + 1, source, target});
    bitext.link(unit, unit < first_swapped ? Links{{0, 0}, {1, 1}} : Links{{0, 1}, {1, 0}});
  }
  return bitext;
}

TEST(Phrases, ALargeTableOfOrderLosesOnlyPairsSeenOnceAndInOrder) {
  const Bitext bitext =
      bitext_of_pairs({{U"a b", U"x y"}, {U"c d", U"x y"}, {U"c d", U"x y"}, {U"e f", U"x y"}}, 3);
  const std::vector<uint8_t> none(bitext.vocabulary.size());
  const WordOrder whole(bitext, bitext.all_units(), none),
      pruned(bitext, bitext.all_units(), none, 2);
  const auto inversion = [&](const WordOrder& order, size_t unit) {
    return order.inversion(bitext.source(unit)[0].word, bitext.source(unit)[1].word);
  };
  EXPECT_GT(inversion(pruned, 0), inversion(whole, 0));
  EXPECT_LT(inversion(pruned, 0), 0.2F);
  for (const size_t unit : {2U, 3U}) EXPECT_EQ(inversion(pruned, unit), inversion(whole, unit));
}

TEST(Phrases, AWordsPlaceBeforeSmallWordsSaysNothingOfItsCompounds) {
  const std::pair<Text, Text> in_order{U"file of", U"x y"};
  const Bitext bitext = bitext_of_pairs(
      {in_order, in_order, in_order, in_order, {U"user list", U"x y"}, {U"page size", U"x y"}}, 4);
  const WordId file = bitext.source(0)[0].word, of = bitext.source(0)[1].word,
               size = bitext.source(5)[1].word;
  std::vector<uint8_t> may_compound(bitext.vocabulary.size(), true);
  const WordOrder mixed(bitext, bitext.all_units(), may_compound);
  may_compound[of] = false;
  const WordOrder apart(bitext, bitext.all_units(), may_compound);
  EXPECT_GT(apart.inversion(file, size), 2 * mixed.inversion(file, size));
}

TEST(Phrases, ACapitalIsAsLikelyAsTheWordHasOneForSourcesWrittenAlike) {
  Bitext bitext(english_to_french());
  const auto add = [&](Text source, Text target) {
    bitext.add({static_cast<int64_t>(bitext.size()) + 1, source, target});
    bitext.link(bitext.size() - 1, {{0, 0}, {1, 1}});
  };
  for (int k = 0; k < 6; ++k) {
    add(U"click Open", U"cliquer Ouvrir"), add(U"to open", U"pour ouvrir");
    add(U"the Article", U"cet article"), add(U"click Close", U"cliquer Fermer");
  }
  const CapitalChances chances(bitext, bitext.all_units());
  const auto chance = [&](const Text& word, SourceCasing source) {
    return chances.of(Segment(word, kTarget, bitext.vocabulary).tokens[0].word, source);
  };
  EXPECT_GT(chance(U"ouvrir", kCapital), 0.8);
  EXPECT_LT(chance(U"ouvrir", kSmall), 0.2);
  EXPECT_LT(chance(U"article", kCapital), 0.2);
  EXPECT_LT(chance(U"fermer", kSmall), chance(U"fermer", kCapital));
}

TEST(Phrases, TheWordBeforeOneWithTwoCasingsMayDecide) {
  std::vector<std::pair<Text, Text>> units{
      {U"to move", U"zu schieben"}, {U"the move", U"das Schieben"}, {U"the file", U"die Datei"}};
  for (int k = 0; k < 10; ++k) {
    units.insert(units.end(), {{U"to open", U"zu öffnen"},
                               {U"for opening", U"zum Öffnen"},
                               {U"and open", k % 2 ? U"und öffnen" : U"und Öffnen"}});
  }
  const Bitext bitext = bitext_of_pairs(units, units.size());
  const Casings casings(bitext, bitext.all_units());
  const auto casing_in = [&](const Text& words) {
    const Segment text(words, kTarget, bitext.vocabulary);
    return casings.after(text.tokens[0].word, text.tokens[1].word);
  };
  EXPECT_EQ(casing_in(U"zum schieben"), Casing::kTitle);
  EXPECT_EQ(casing_in(U"zu schieben"), Casing::kLower);
  EXPECT_EQ(casing_in(U"und schieben"), std::nullopt);
  EXPECT_EQ(casing_in(U"zu datei"), std::nullopt);
}

TEST(Phrases, ThoseCountedAreThoseThatHaveATranslation) {
  std::mt19937 random(5);
  Bitext bitext = toy_bitext();
  size_t expected = 0;
  for (size_t unit = 0; unit < bitext.size(); ++unit) {
    const Sentence source = bitext.source(unit), target = bitext.target(unit);
    Links links(random() % 9);
    for (auto& link : links) link = {random() % source.size, random() % target.size};
    bitext.link(unit, links);
    for (int begin = 0; begin < source.size; ++begin) {
      for (int end = begin + 1; end <= std::min(source.size, begin + kMaxPhrase); ++end)
        expected += translation_of(source, target, {begin, end}).value_or(Range{}).size() > 0;
    }
  }
  EXPECT_GT(expected, 1000U);
  EXPECT_EQ(count_phrase_pairs(bitext), expected);
}

}  // namespace paramatch::learning
