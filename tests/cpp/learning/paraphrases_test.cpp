#include <map>

#include "learning/paraphrases/confirmation.h"
#include "learning/paraphrases/objections.h"
#include "learning/paraphrases/pivot.h"
#include "learning/toy_memory.h"

namespace paramatch::learning {
namespace {

// The toy memory, and each of these sentences with several subjects and verbs.
Model model_with(const std::vector<std::pair<Text, Text>>& objects) {
  static const std::vector<std::pair<Text, Text>> kStarts{
      {U"The user shall open ", U"L'utilisateur ouvre "},
      {U"The server shall close ", U"Le serveur ferme "},
      {U"The owner shall print ", U"Le propriétaire imprime "},
      {U"The user shall copy ", U"L'utilisateur copie "}};
  std::vector<UnitText> units = toy_units(400, 1);
  for (const auto& object : objects) {
    for (const auto& start : kStarts)
      units.push_back(
          {length(units) + 1, start.first + object.first, start.second + object.second});
  }
  return model_of(units);
}

bool pairs(const Model& model, const Text& a, const Text& b) {
  return std::ranges::any_of(pivot(*model.state.statistics, 0.2F, {}), [&](const Pivoted& one) {
    return (one.a == a && one.b == b) || (one.a == b && one.b == a);
  });
}

Objection objection_to(const Model& model, const Text& a, const Text& b) {
  const Wordings wordings(*model.state.statistics);
  const auto wording = [&](const Text& text) {
    std::vector<WordId> words;
    const Segment segment(text, kSource, wordings.statistics.vocabulary());
    for (const CorpusToken& token : segment.tokens) words.push_back(token.word);
    return wordings.of(words);
  };
  return Objections(wordings).to(wording(a), wording(b), 0.4F);
}

bool toy_confirms(const Text& wording, const Text& stored, const Text& translation) {
  const Text query = U"The user shall open the " + wording + U" slowly.",
             source = U"The user shall open the " + stored + U" slowly.";
  return confirms({{toy_model().state}}, query, span_of(query, wording), source,
                  span_of(source, stored), U"L'utilisateur ouvre " + translation + U" lentement.");
}

}  // namespace

TEST(Paraphrases, TheWordingsAreThoseThatAScanFindsTwice) {
  const Bitext& bitext = toy_bitext();
  std::map<std::vector<WordId>, uint32_t> expected, found;
  for (size_t unit = 0; unit < bitext.size(); ++unit) {
    const Sentence source = bitext.source(unit);
    for (int begin = 0; begin < source.size; ++begin) {
      std::vector<WordId> words;
      for (int at = begin;
           at < begin + kLongestWording && bitext.vocabulary.is_word(source[at].word); ++at) {
        words.push_back(source[at].word);
        ++expected[words];
      }
    }
  }
  std::erase_if(expected, [](const auto& one) { return one.second < 2; });
  const Wordings wordings(toy_statistics());
  for (const Wording& one : wordings.all())
    found[{one.view().begin(), one.view().end()}] += one.found.size();
  EXPECT_EQ(found, expected);
}

TEST(Paraphrases, WordsThatAreTranslatedAlikeArePaired) {
  EXPECT_TRUE(pairs(toy_model(), U"folder", U"directory"));
  EXPECT_FALSE(pairs(toy_model(), U"folder", U"file"));
}

TEST(Paraphrases, ARepeatedRowIsOneExample) {
  std::vector<UnitText> units = toy_units(400, 1);
  for (int id = 401; id < 420; ++id)
    units.push_back({id, U"The user shall open the drawer.", U"L'utilisateur ouvre le rapport."});
  EXPECT_FALSE(pairs(model_of(units), U"drawer", U"report"));
  EXPECT_TRUE(pairs(model_with({{U"the drawer.", U"le rapport."},
                                {U"the drawer in the list.", U"le rapport dans la liste."},
                                {U"the drawer slowly.", U"le rapport lentement."}}),
                    U"drawer", U"report"));
}

TEST(Paraphrases, WordsThatStandSideBySideAreAlternatives) {
  const Model model = model_with({{U"the drawer.", U"le rapport."},
                                  {U"the drawer slowly.", U"le rapport lentement."},
                                  {U"the report, the drawer.", U"le rapport, le tiroir."}});
  EXPECT_EQ(objection_to(model, U"drawer", U"report"), Objection::kSideBySide);
}

TEST(Paraphrases, NeitherWordingMayHaveMoreThanTheOther) {
  EXPECT_EQ(objection_to(toy_model(), U"the folder", U"folder"), Objection::kSmallWords);
  EXPECT_EQ(objection_to(toy_model(), U"in", U"the"), Objection::kSmallWords);
  EXPECT_EQ(objection_to(toy_model(), U"green folder", U"hidden folder"), Objection::kExtraWord);
}

TEST(Paraphrases, OnlyThisTargetsWordingConfirms) {
  EXPECT_TRUE(toy_confirms(U"directory", U"folder", U"le dossier"));
  EXPECT_FALSE(toy_confirms(U"directory", U"folder", U"la liste"));
  EXPECT_FALSE(toy_confirms(U"report", U"folder", U"le dossier"));
}

TEST(Paraphrases, WithNoFullWordInCommonNothingShowsOneSense) {
  const Text query = U"the directory", source = U"the folder";
  EXPECT_FALSE(confirms({{toy_model().state}}, query, span_of(query, U"directory"), source,
                        span_of(source, U"folder"), U"le dossier"));
}

TEST(Paraphrases, AWordingMustFitItsPlace) {
  const Text source = U"open the folder slowly";
  const auto fits = [&](const Text& query) {
    return fits_in_place(toy_statistics(), query, span_of(query, U"directory"), source,
                         span_of(source, U"folder"));
  };
  EXPECT_TRUE(fits(U"open the directory after"));
  EXPECT_FALSE(fits(U"open the directory server"));
  EXPECT_FALSE(fits(U"green directory after"));
}

}  // namespace paramatch::learning
