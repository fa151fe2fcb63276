#include "learning/toy_memory.h"

namespace paramatch::learning {

TEST(Sequences, PairUpIsAsLongAsTheNaiveCommonSubsequence) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    Sequence a(random() % 7), b(random() % 7);
    for (Sequence* items : {&a, &b}) std::ranges::generate(*items, [&] { return random() % 3; });
    int longest = 0;
    for (unsigned subset = 0; subset < 1U << a.size(); ++subset) {
      auto next = b.begin();
      bool fits = true;
      for (int i = 0; fits && i < length(a); ++i) {
        if (!(subset >> i & 1)) continue;
        next = std::find(next, b.end(), a[i]);
        if ((fits = next != b.end())) ++next;
      }
      if (fits) longest = std::max(longest, std::popcount(subset));
    }
    const auto partners =
        pair_up(length(a), length(b), [&](int i, int j) { return a[i] == b[j] ? 100 : 0; });
    int last = -1, paired = 0;
    for (int i = 0; i < length(a); ++i) {
      if (partners[i] < 0) continue;
      EXPECT_EQ(a[i], b[partners[i]]);
      EXPECT_GT(partners[i], std::exchange(last, partners[i]));
      ++paired;
    }
    EXPECT_EQ(paired, longest);
  }
}

TEST(Corpus, ValuesPairByWhatTheyMean) {
  const SegmentPair pair(U"3 April 2020, 4 March 2020, 1.5", U"1,5 4 mars 2020 9 3 avril 2020",
                         Vocabulary(english_to_french()));
  const auto &source = pair.source.tokens, &target = pair.target.tokens;
  EXPECT_EQ(source[0].value_id, target[3].value_id);
  EXPECT_EQ(source[2].value_id, target[1].value_id);
  EXPECT_NE(source[0].value_id, source[2].value_id);
  EXPECT_EQ(target[0].word, kLocalised);
  EXPECT_EQ(target[2].word, kUnpairedValue);
}

TEST(Corpus, CharactersAndTokensConvertBothWays) {
  const Segment text(U"l'acte  final", kTarget, Vocabulary(english_to_french()));
  EXPECT_EQ(text.tokens_in({0, 6}), (Range{0, 2}));
  EXPECT_EQ(text.tokens_in({7, 7}), (Range{2, 2}));
  EXPECT_EQ(text.characters_of({1, 3}), (Range{2, 13}));
}

TEST(Corpus, ACompoundIsCutIntoWordsThatAreCommoner) {
  Learner learner(english_to_french(), {});
  learner.count_words(kTarget, {U"Datei Datei Datei Format Format Format Dateiformat"});
  const Segment text(U"Dateiformat", kTarget, learner.bitext->vocabulary);
  ASSERT_EQ(text.size(), 2);
  EXPECT_EQ(encode(text.spelling(0)), "Datei");
  EXPECT_EQ(whole_words(text.identities()).size(), 1U);
}

TEST(Corpus, TheFirstPartOfASourcesCompoundIsTheWordThatStandsAlone) {
  Learner learner(english_to_french(), {});
  learner.count_words(kSource, {U"Datei Datei Datei Format Format Format Dateiformat"});
  const Segment text(U"Dateiformat Datei", kSource, learner.bitext->vocabulary);
  ASSERT_EQ(text.size(), 3);
  EXPECT_EQ(text.parts[0].key, text.parts[2].key);
  EXPECT_TRUE(text.has_whole_words({0, 2}));
  EXPECT_FALSE(text.has_whole_words({0, 1}));
  EXPECT_FALSE(text.has_whole_words({1, 3}));
}

TEST(Corpus, TheFirstPartOfASourcesNegationHasNoTokenWhereItsSecondFollows) {
  Vocabulary vocabulary(english_to_french());
  vocabulary.list_negations(kSource, {U"ne", U"pas"});
  vocabulary.list_two_part_negations({{U"ne"}, {U"plus"}, {U"que"}});
  const Segment both(U"Ne peut pas lire", kSource, vocabulary);
  ASSERT_EQ(both.size(), 3);
  EXPECT_EQ(both.parts[0].casing, Casing::kTitle);
  EXPECT_EQ(both.parts[1].first_part, 0);
  const auto last_key = [&](Text text) {
    return Segment(text, kSource, vocabulary).parts.back().key;
  };
  EXPECT_TRUE(vocabulary.is_negation(kSource, last_key(U"ne lit plus")));
  EXPECT_FALSE(vocabulary.is_negation(kSource, last_key(U"lit plus")));
  EXPECT_FALSE(vocabulary.is_negation(kSource, last_key(U"ne lit que")));
  EXPECT_NE(last_key(U"ne lit que"), last_key(U"lit que"));
  EXPECT_EQ(Segment(U"ne lit, pas vrai", kSource, vocabulary).size(), 5);
  EXPECT_EQ(Segment(U"ne peut pas lire", kTarget, vocabulary).size(), 4);
}

TEST(Corpus, AWordThatIsLeftOverInUnitAfterUnitGetsItsLink) {
  Bitext bitext(english_to_french());
  const auto add = [&](Text source, Text target, const Links& links) {
    bitext.add({static_cast<int64_t>(bitext.size()) + 1, source, target});
    bitext.link(bitext.size() - 1, links);
  };
  for (int k = 0; k < 3; ++k) {
    add(U"bad checksum", U"mauvaise somme de contrôle", {{0, 0}, {1, 1}});
    add(U"list branches", U"afficher branches", {{1, 1}});
  }
  add(U"bad file", U"mauvais fichier source", {{0, 0}, {1, 1}});
  for (int k = 0; k < 4; ++k) add(U"show control", U"afficher contrôle", {{0, 0}, {1, 1}});
  bitext.companions = Companions(bitext, bitext.count_target_words());
  for (size_t unit = 0; unit < bitext.size(); ++unit) bitext.complete_links(unit);
  EXPECT_EQ(bitext.source(0)[1].last, 3);
  EXPECT_FALSE(bitext.target(0)[2].linked());
  EXPECT_EQ(bitext.target(1)[0].first, 0);
  EXPECT_FALSE(bitext.target(6)[2].linked());
}

TEST(Corpus, AWordIsLinkedToTheCompoundThatHoldsItsTranslation) {
  Bitext bitext(english_to_french());
  Vocabulary& vocabulary = bitext.vocabulary;
  vocabulary.compounds[kTarget].count(vocabulary.tokenizers[kTarget]->parts(U"ord"));
  const auto add = [&](Text source, Text target, const Links& links) {
    bitext.add({static_cast<int64_t>(bitext.size()) + 1, source, target});
    bitext.link(bitext.size() - 1, links);
  };
  add(U"working directory", U"arbetskatalog", {{0, 0}});
  add(U"working directory exists", U"arbetskatalog finns", {{0, 0}, {1, 1}});
  add(U"working directory", U"arbetsmapp", {{0, 0}});
  for (int k = 0; k < 3; ++k) add(U"directory", U"katalog", {{0, 0}});
  bitext.compound_parts = CompoundParts(bitext, bitext.count_target_words());
  for (size_t unit = 0; unit < bitext.size(); ++unit) bitext.complete_links(unit);
  EXPECT_EQ(bitext.target(0)[0].last, 1);
  EXPECT_EQ(bitext.source(1)[1].last, 0);
  EXPECT_FALSE(bitext.target(1)[1].linked());
  EXPECT_FALSE(bitext.source(2)[1].linked());
}

TEST(Corpus, WordsShareALemmaOnlyIfTheyDifferInAnEnding) {
  EXPECT_TRUE(same_lemma(U"doit", U"Doivent"));
  EXPECT_TRUE(same_lemma(U"vert", U"vertes"));
  EXPECT_FALSE(same_lemma(U"alinéa", U"paragraphe"));
  EXPECT_FALSE(same_lemma(U"transport", U"transmission"));
}

TEST(Corpus, LopsidedAndEmptyUnitsAreLeftOut) {
  Bitext bitext(english_to_french());
  EXPECT_FALSE(bitext.add({1, U"a", U""}));
  EXPECT_FALSE(bitext.add({2, U"a", U"b b b b b b b b b b b b b"}));
  EXPECT_TRUE(bitext.add({3, U"a", U"b b"}));
  EXPECT_EQ(bitext.ids, std::vector<int64_t>{3});
}

TEST(Corpus, UnitsReadTogetherAreAsThoseReadOneByOne) {
  std::vector<UnitText> units = toy_units(50, 2);
  units[20].target.clear();
  Bitext apart(english_to_french()), together(english_to_french());
  for (const UnitText& unit : units) apart.add(unit);
  together.add_all(units);
  EXPECT_EQ(together.ids, apart.ids);
  EXPECT_EQ(together.starts, apart.starts);
  for (const Side side : {kSource, kTarget}) {
    const auto all_of = [](const CorpusToken& one) {
      return std::array<uint32_t, 4>{one.word, one.gap, one.casing, one.value_id};
    };
    EXPECT_TRUE(std::ranges::equal(together.tokens[side], apart.tokens[side], {}, all_of, all_of));
  }
}

TEST(Corpus, AWordKeepsItsUnderscoreForAsLongAsItsUnitStays) {
  Bitext bitext(english_to_french());
  bitext.add({1, U"start_date", U"date_début"});
  bitext.add({2, U"stat_type _File", U"type_stat _Fichier"});
  const auto written = [](const Bitext& text, WordId word) {
    return encode(text.vocabulary.spelling(word)) + " " + encode(text.vocabulary.identifier(word));
  };
  const WordId date = bitext.target(0)[0].word, type = bitext.target(1)[0].word;
  EXPECT_EQ(written(bitext, date), "datedébut date_début");
  EXPECT_EQ(written(bitext, bitext.target(1)[1].word), "Fichier Fichier");
  const Bitext rest = bitext.only({1});
  EXPECT_EQ(written(rest, date), "? ?");
  EXPECT_EQ(written(rest, type), "typestat type_stat");
}

// Marks stand in for kana, as each is a part of its own.
TEST(KanaWords, AreTheLongestThatANaiveSearchFindsFromTheEnd) {
  std::mt19937 random(1);
  const auto language = english_tokenizer();
  const auto marks = [&](size_t size) {
    Text text;
    while (text.size() < size) text += U",;:"[random() % 3];
    return text;
  };
  for (int round = 0; round < 200; ++round) {
    std::vector<Text> words(1 + random() % 5);
    std::ranges::generate(words, [&] { return marks(2 + random() % 3); });
    const Text text = marks(random() % 15);
    std::vector<Text> expected, found;
    for (TextView rest = text; !rest.empty();) {
      size_t longest = 1;
      for (const Text& word : words) {
        if (rest.ends_with(word)) longest = std::max(longest, word.size());
      }
      expected.emplace(expected.begin(), rest.substr(rest.size() - longest));
      rest.remove_suffix(longest);
    }
    for (const Part& part : KanaWords(words).joined(language->parts(text), text, *language))
      found.emplace_back(part.in(text));
    EXPECT_EQ(found, expected);
  }
}

}  // namespace paramatch::learning
