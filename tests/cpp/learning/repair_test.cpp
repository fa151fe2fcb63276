#include "learning/repair/compared_request.h"
#include "learning/repair/malformed.h"
#include "learning/toy_memory.h"

namespace paramatch::learning {
namespace {

const UnitText kStored{1, U"The user shall open the file in the green window.",
                       U"L'utilisateur ouvre le fichier dans la fenêtre verte."};

Text replaced(Text text, const Text& old, const Text& now) {
  return text.replace(text.find(old), old.size(), now);
}

// With every change made, whatever its confidence.
Suggestion decoded(const Text& query, const UnitText& unit) {
  const MemorySet memories{{toy_model().state}};
  const Request request{query, {stored_match(query, unit)}};
  const Features weights = default_weights();
  ComparedRequest compared(request, 1, memories, weights);
  std::vector<Change> changes = compared.hypotheses(true)[0].changes;
  for (Change& change : changes) {
    change.accepted = true;
    for (Hunk& hunk : change.hunks) hunk.sure = change.has_evidence();
  }
  return {edits_of(compared.query, compared.comparisons[0], changes),
          unrepaired_in(compared.query, compared.comparisons[0], changes),
          {}};
}

// Every series of options that fills the slots from left to right, with no beam.
float best_score_in_order(const Decoder& decoder, const Options& options, const Features& weights,
                          Path& path, int slot) {
  if (slot == length(options.slots)) return decoder.total(path).dot(weights);
  float best = -1e9F;
  for (const Option& option : options.all) {
    if (option.slot != slot || !std::has_single_bit(option.filled + 1)) continue;
    path.push_back(&option);
    best = std::max(best, best_score_in_order(decoder, options, weights, path,
                                              slot + std::popcount(option.filled)));
    path.pop_back();
  }
  return best;
}

}  // namespace

TEST(Repair, TheBeamIsNoWorseThanTryingEveryPathInOrder) {
  const UnitText unit{1, U"open the file", U"ouvre le fichier"};
  const MemorySet memories{{toy_model().state}};
  const Features weights = default_weights();
  for (const Text query :
       {U"open the table", U"print the file", U"open the hidden file", U"copy the list"}) {
    const Request request{query, {stored_match(query, unit)}};
    ComparedRequest compared(request, 1, memories, weights);
    const Options options(compared.query, compared.comparisons[0]);
    const Decoder decoder(compared.query, options);
    Path path;
    EXPECT_GE(decoder.total(decoder.best()).dot(weights) + 1e-3F,
              best_score_in_order(decoder, options, weights, path, 0));
  }
}

TEST(Repair, ADifferenceIsTranslatedAndItsNeighboursAgree) {
  for (const auto& [old, now, translated, expected] : std::vector<std::array<Text, 4>>{
           {U"file", U"table", U"le fichier", U"la table"},
           {U"file", U"screen", U"le fichier", U"l'écran"},
           {U"window", U"report", U"la fenêtre verte", U"le rapport vert"},
           {U"green ", U"", U" verte", U""},
           {U"open", U"not open", U"ouvre", U"n'ouvre pas"}}) {
    const Suggestion suggestion = decoded(replaced(kStored.source, old, now), kStored);
    EXPECT_EQ(applied(kStored.target, suggestion),
              encode(replaced(kStored.target, translated, expected)));
    EXPECT_TRUE(suggestion.unrepaired.empty());
  }
}

TEST(Repair, ANegationComesAndGoesWholeAroundAnUnknownVerb) {
  const UnitText plain{1, U"The server shall filter the file.", U"Le serveur filtre le fichier."};
  const UnitText negated{2, U"The server shall not filter the file.",
                         U"Le serveur ne filtre pas le fichier."};
  EXPECT_EQ(applied(plain.target, decoded(negated.source, plain)), encode(negated.target));
  EXPECT_EQ(applied(negated.target, decoded(plain.source, negated)), encode(plain.target));
}

TEST(Repair, WithCareNoWordGoesThatTranslatesNoDifference) {
  const UnitText unit{1, U"The server shall not copy the file in the green window.",
                      U"Le serveur ne copie vraiment pas le fichier dans la fenêtre verte."};
  const Text query = replaced(unit.source, U"not ", U"");
  const MemorySet memories{{toy_model().state}};
  const Request request{query, {stored_match(query, unit)}};
  const Features weights = default_weights();
  ComparedRequest compared(request, 1, memories, weights);
  const int adverb = 4;
  ASSERT_LT(compared.comparisons[0].words[adverb].difference, 0);
  const auto may_drop_it = [&](Options::Manner manner) {
    const Options options(compared.query, compared.comparisons[0], manner);
    return std::ranges::none_of(options.all,
                                [&](const Option& one) { return one.target == adverb; }) ||
           std::ranges::any_of(options.all, [&](const Option& one) {
             return one.target == adverb && one.action == Option::kDrop;
           });
  };
  EXPECT_TRUE(may_drop_it(Options::kFree));
  EXPECT_FALSE(may_drop_it(Options::kCareful));
}

TEST(Repair, AWordThatComesBesideItselfIsMalformed) {
  const MemorySet memories{{toy_model().state}};
  const Text query = replaced(kStored.source, U"the file", U"the black file");
  const Request request{query, {stored_match(query, kStored)}};
  const Features weights = default_weights();
  ComparedRequest compared(request, 1, memories, weights);
  Change change = compared.hypotheses(true)[0].changes.at(0);
  const auto is_faulty = [&] {
    return is_malformed(change.hunks[0], {change, compared.query, compared.comparisons[0]});
  };
  EXPECT_FALSE(is_faulty());
  change.hunks[0].words.front().word = toy_word(kTarget, U"fichier");
  EXPECT_TRUE(is_faulty());
}

TEST(Repair, AnUnknownWordIsCopiedAndReported) {
  const Suggestion suggestion =
      decoded(replaced(kStored.source, U"file", U"medical file"), kStored);
  EXPECT_NE(applied(kStored.target, suggestion).find("medical"), std::string::npos);
  EXPECT_EQ(suggestion.unrepaired.size(), 1U);
  EXPECT_FALSE(suggestion.edits.at(0).sure);
}

TEST(Repair, ADifferenceThatLeavesNoTraceIsReported) {
  const UnitText unit{1, U"The user shall open the folder.", U"L'utilisateur ouvre le dossier."};
  EXPECT_EQ(decoded(U"The user shall open the directory.", unit).unrepaired.size(), 1U);
}

TEST(Repair, EqualValuesFollowTheirNeighboursOrAreGuesses) {
  const UnitText known{1, U"Print 2 after 2 days", U"Après 2 jours lentement, imprime 2"};
  const Suggestion sure = decoded(U"Print 6 after 9 days", known);
  EXPECT_EQ(applied(known.target, sure), "Après 9 jours lentement, imprime 6");
  const UnitText unknown{2, U"Put 2 screws into hole 2", U"In Loch 2 kommen 2 Schrauben"};
  const Suggestion guessed = decoded(U"Put 6 screws into hole 9", unknown);
  ASSERT_EQ(guessed.edits.size(), 2U);
  EXPECT_TRUE(std::ranges::none_of(guessed.edits, &Edit::sure));
}

}  // namespace paramatch::learning
