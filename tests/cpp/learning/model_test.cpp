#include <set>

#include "learning/lookup/aligned_spans.h"
#include "learning/lookup/fragments.h"
#include "learning/model/phrase_table.h"
#include "learning/toy_memory.h"

namespace paramatch::learning {
namespace {

const UnitText kDrawer{900, U"The user shall open the drawer slowly.",
                       U"L'utilisateur ouvre le tiroir lentement."};

// The last words of a word's translations, each after the position of its memory.
std::string translations_of(const MemorySet& memories, const Text& word) {
  const Segment text(word, kSource, memories.statistics().vocabulary());
  PhraseTable table(memories, text);
  std::set<std::string> found;
  for (const PhrasePair& pair : table.translations({0, 1}, 50)) {
    if (!pair.words.empty())
      found.insert(std::to_string(pair.unit.memory) + encode(pair.words.back().spelling));
  }
  return std::accumulate(found.begin(), found.end(), std::string());
}

}  // namespace

TEST(PhraseTable, NotesAWordWithoutALinkThatAlwaysStandsBesideATranslation) {
  Learner learner(english_to_french(), {});
  learner.add(toy_units(400, 1));
  learner.align();
  const std::vector<std::pair<Text, Text>> units{
      {U"ae", U"bis sexies"}, {U"ae", U"bis sexies"}, {U"c", U"bis quater"}, {U"c", U"quater"}};
  for (const auto& [source, target] : units) {
    learner.add({{static_cast<int64_t>(1000 + learner.bitext->size()), source, target}});
    const size_t unit = learner.bitext->size() - 1;
    learner.bitext->link(unit, {{0, learner.bitext->target(unit).size - 1}});
  }
  const MemorySet memories{{learner.finish().state}};
  const auto companion_of = [&](const Text& word) {
    const Vocabulary& vocabulary = memories.statistics().vocabulary();
    const Segment text(word, kSource, vocabulary);
    PhraseTable table(memories, text);
    return encode(vocabulary.spelling(table.translations({0, 1}, 50)[0].companion));
  };
  EXPECT_EQ(companion_of(U"ae"), "bis");
  EXPECT_EQ(companion_of(U"c"), "");
}

TEST(Statistics, FindsAWordsRelativeByAllButItsEnding) {
  const Statistics& statistics = toy_statistics();
  const auto spelled = [&](TextView word) {
    const WordId relative = statistics.relative(word);
    return relative == kUnknown ? Text() : Text(statistics.vocabulary().spelling(relative));
  };
  EXPECT_EQ(spelled(U"Folders"), U"folder");
  EXPECT_EQ(spelled(U"directories"), U"directory");
  EXPECT_EQ(spelled(U"printing"), U"print");
  for (const TextView stranger : {U"maps", U"dire", U"printability", U"dossiers", U""})
    EXPECT_EQ(spelled(stranger), U"");
}

TEST(Model, AUnitSuppliesItsWordsOnceAddedAndNotOnceRemoved) {
  const MemoryState more = toy_model().state.with_added({kDrawer});
  EXPECT_EQ(translations_of({{toy_model().state}}, U"drawer"), "");
  EXPECT_EQ(translations_of({{more}}, U"drawer"), "0tiroir");
  EXPECT_EQ(translations_of({{more.without({kDrawer.id})}}, U"drawer"), "");
}

TEST(Model, AnotherMemorySuppliesWordsWhetherLearnedOrNot) {
  std::vector<UnitText> units = toy_units(50, 8);
  units.push_back(kDrawer);
  EXPECT_EQ(translations_of({{toy_model().state, model_of(units).state}}, U"drawer"), "1tiroir");
  EXPECT_EQ(translations_of({{toy_model().state, model_of({}).state.with_added(units)}}, U"drawer"),
            "1tiroir");
}

TEST(Model, RemovedUnitsNeitherSupplyWordsNorHideOthers) {
  std::vector<int64_t> ids;
  for (const UnitText& unit : toy_units(400, 1)) {
    if (unit.source.find(U"report") != Text::npos) ids.push_back(unit.id);
  }
  const MemoryState none = toy_model().state.without(ids);
  EXPECT_EQ(translations_of({{none}}, U"report"), "");
  EXPECT_FALSE(none.has_target_word(toy_word(kTarget, U"rapport")));
  EXPECT_NE(none.purged()->vocabulary().spelling(toy_word(kTarget, U"rapport")),
            TextView(U"rapport"));
  ids.pop_back();
  EXPECT_EQ(translations_of({{toy_model().state.without(ids)}}, U"report"), "0rapport");
}

TEST(Model, TheFilterOfRecentUnitsMissesNoKey) {
  RecentUnits recent;
  recent.add(toy_units(100, 9), toy_statistics().vocabulary());
  const RecentUnits fewer = recent.without({1, 50});
  ASSERT_EQ(fewer.size(), 98U);
  for (size_t unit = 0; unit < fewer.size(); ++unit) {
    for (const uint32_t key : fewer[unit].keys) EXPECT_TRUE(fewer.may_have(unit, key));
  }
}

TEST(Lookup, ASpanHasItsTranslation) {
  const Text source = U"The user shall print the list.",
             target = U"L'utilisateur imprime la liste.";
  const auto found =
      aligned_spans(toy_statistics(), source, target, kSource, {span_of(source, U"print")});
  EXPECT_EQ(found[0], std::vector{span_of(target, U"imprime")});
}

TEST(Lookup, FragmentsAreFrequentOrRecent) {
  const MemorySet memories{{toy_model().state.with_added({kDrawer})}};
  const auto found = fragments_in(memories, U"Shut any drawer slowly, or one hidden window");
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(encode(found[0].translation), "tiroir lentement");
  EXPECT_EQ(encode(found[1].translation), "fenêtre masquée");
}

}  // namespace paramatch::learning
