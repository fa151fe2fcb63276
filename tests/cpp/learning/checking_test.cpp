#include "learning/checking/check.h"
#include "learning/toy_memory.h"

namespace paramatch::learning {
namespace {

const Text kSound = U"The user shall open the green file in the hidden folder after 7 days.";

MemorySet with_negations(bool of_target) {
  Learner learner(english_to_french(), {});
  learner.bitext->vocabulary.list_negations(kSource, {U"not"});
  if (of_target) learner.bitext->vocabulary.list_negations(kTarget, {U"ne", U"n'est", U"pas"});
  learner.add(toy_units(400, 1));
  learner.align();
  return {{learner.finish().state}};
}

const MemorySet& toy_memories() {
  static const MemorySet memories = with_negations(true);
  return memories;
}

// Each fault's kind, then its source words and its target words.
std::string listed(const std::vector<Fault>& faults, const Text& source, const Text& target) {
  static const char* const kNames[] = {"value",        "swapped",    "placeholder", "term",
                                       "negation",     "omission",   "addition",    "unrelated",
                                       "untranslated", "other word", "permission"};
  std::string list;
  for (const Fault& fault : faults) {
    list += kNames[static_cast<int>(fault.kind)];
    for (int side = 0; side < 2; ++side) {
      const Range span = fault.spans[side].value_or(Range{});
      list += "|" + encode((side ? target : source).substr(span.begin, span.size()));
    }
  }
  return list;
}

std::string faults_in(const Text& source, const Text& target,
                      const MemorySet& memories = toy_memories()) {
  const auto lacks = [](auto...) { return false; };
  const auto no_opposites = [](auto...) { return std::vector<Text>(); };
  return listed(check(memories, source, target, lacks, no_opposites, {}), source, target);
}

}  // namespace

TEST(Checking, SoundTranslationsHaveNoFault) {
  for (const UnitText& unit : toy_units(200, 7))
    EXPECT_EQ(faults_in(unit.source, unit.target), "") << encode(unit.source);
}

TEST(Checking, ValuesAreComparedByWhatTheyMean) {
  EXPECT_EQ(faults_in(U"1,250.5 on 3 April 2020", U"1 250,5 le 3 avril 2020"), "");
  EXPECT_EQ(faults_in(U"3 April 2020", U"3 mars 2020"), "value|3 April 2020|3 mars 2020");
  EXPECT_EQ(faults_in(U"page -5", U"page 5"), "value|-5|5");
  EXPECT_EQ(faults_in(U"page 5", U"page"), "value|5|");
  EXPECT_EQ(faults_in(U"%s, %s", U"%s"), "placeholder|%s|");
}

TEST(Checking, SwappedValuesAreFoundByTheirNeighbours) {
  EXPECT_EQ(faults_in(U"file 2, folder 9", U"dossier 9, fichier 2"), "");
  EXPECT_EQ(faults_in(U"file 2, folder 9", U"dossier 2, fichier 9"), "swapped|2|9");
}

TEST(Checking, ANegationIsMissedFromEitherSideWithOneSidesList) {
  const Text plain = U"The user shall close the file.",
             negated = U"The user shall not close the file.";
  for (const bool of_target : {true, false}) {
    const MemorySet memories = with_negations(of_target);
    const auto faults = [&](const Text& source, const Text& target) {
      return faults_in(source, target, memories);
    };
    EXPECT_EQ(faults(negated, U"L'utilisateur ne ferme pas le fichier."), "");
    EXPECT_EQ(faults(negated, U"L'utilisateur ferme le fichier."), "negation|not|");
    EXPECT_EQ(faults(plain, U"L'utilisateur ferme pas le fichier."), "negation||pas");
  }
}

TEST(Checking, HalfASentenceIsMissed) {
  EXPECT_EQ(
      faults_in(U"The owner shall print the report in the window slowly.", U"Le propriétaire."),
      "omission|print the report in the window slowly|");
}

TEST(Checking, ACopiedOrEmptyTargetIsUntranslated) {
  EXPECT_EQ(faults_in(kSound, kSound), "untranslated||" + encode(kSound));
  EXPECT_EQ(faults_in(kSound, U" "), "untranslated|" + encode(kSound) + "|");
}

TEST(Checking, ALearnedUnitDoesNotVouchForItself) {
  std::vector<UnitText> units = toy_units(400, 1);
  const UnitText wrong{401, U"The owner shall print the hidden report in the window slowly.",
                       U"Le serveur ferme la table verte dans la liste."};
  units.push_back(wrong);
  const Model model = model_of(units);
  EXPECT_NE(faults_in(wrong.source, wrong.target, {{model.state}}), "");
}

TEST(Checking, TheJobsWordingOfATermCountsFirst) {
  const MemoryState job =
      MemoryState(model_of({}).state)
          .with_added(
              {{1, U"The user shall open the directory.", U"L'utilisateur ouvre le classeur."},
               {2, U"The owner shall close the directory.", U"Le propriétaire ferme le classeur."},
               {3, U"The owner shall open the directory.", U"Le propriétaire ouvre le classeur."},
               {4, U"The user shall copy the directory.", U"L'utilisateur copie le classeur."}});
  const MemorySet memories{{toy_model().state, job}, 0, 1};
  const Text source = U"The server shall print the directory.";
  EXPECT_EQ(faults_in(source, U"Le serveur imprime le classeur.", memories), "");
  EXPECT_EQ(faults_in(source, U"Le serveur imprime le dossier.", memories), "term|directory|");
  EXPECT_EQ(faults_in(source, U"Le serveur imprime le classeur."), "term|directory|");
}

TEST(Checking, ASuggestionAnswersOnlyForWhatItsStoredPairHadNot) {
  const auto faults = [](const Text& source, const Text& target) {
    return listed(
        check_suggestion(toy_memories(), source, target, U"The user shall open the file 3 slowly.",
                         U"L'utilisateur ouvre le fichier."),
        source, target);
  };
  EXPECT_EQ(faults(U"The user shall close the file 3 slowly.", U"L'utilisateur ferme le fichier."),
            "");
  EXPECT_EQ(
      faults(U"The user shall open the green file 3 slowly.", U"L'utilisateur ouvre le fichier."),
      "omission|green|");
}

}  // namespace paramatch::learning
