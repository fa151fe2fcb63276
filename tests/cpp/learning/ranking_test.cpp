#include <future>
#include <sstream>

#include "distance/edit_distance.h"
#include "learning/repair/compared_request.h"
#include "learning/toy_memory.h"

namespace paramatch::learning {
namespace {

Request request_among(const Text& query, const std::vector<UnitText>& units) {
  Request request{query};
  const auto shared = [&](const UnitText& unit) { return shared_beginning(unit.source, query); };
  std::vector<UnitText> nearest(3);
  std::ranges::partial_sort_copy(units, nearest, std::greater<>(), shared, shared);
  for (const UnitText& unit : nearest) request.matches.push_back(stored_match(query, unit));
  return request;
}

Model trained(int threads) {
  const std::vector<UnitText> units = toy_units(300, 10), rest(units.begin() + 120, units.end());
  Learner learner(english_to_french(), {threads, {}});
  learner.add(units);
  learner.align();
  std::vector<int64_t> ids(120);
  std::iota(ids.begin(), ids.end(), 1);
  learner.hold_out(ids);
  for (size_t k = 0; k < ids.size(); ++k)
    learner.add_held_out(request_among(units[k].source, rest), units[k].target);
  return learner.finish();
}

const Model& trained_model() {
  static const Model model = trained(2);
  return model;
}

std::string first_suggestion(const Model& model, const Text& query) {
  const Request request = request_among(query, toy_units(300, 10));
  const Ensemble ensemble({model}, -1, query);
  const auto all = suggest(request, ensemble.memories, *ensemble.parameters);
  const auto best = std::ranges::min_element(all, {}, &Suggestion::expected_edits);
  return applied(request.matches[best - all.begin()].target, *best);
}

}  // namespace

TEST(Ranking, ConsensusIsTheWeightedDistanceToEachMatchsSamples) {
  const Request request = request_among(toy_units(1, 11)[0].source, toy_units(100, 12));
  const MemorySet memories{{toy_model().state}};
  const Features weights = default_weights();
  ComparedRequest compared(request, 3, memories, weights);
  const Consensus consensus(compared.hypotheses(true), 0);
  const Sequence& words = consensus.hypotheses[0].stored;
  float expected = 0;
  for (int match = 0; match < 3; ++match) {
    std::vector<Sequence> samples = consensus.hypotheses[match].samples;
    if (consensus.share(match) <= 0.1F) samples.resize(1);
    for (const Sequence& sample : samples) {
      expected +=
          consensus.share(match) * float(edit_distance(words, sample)) / float(samples.size());
    }
  }
  EXPECT_NEAR(consensus.means(consensus.distances(words), 0).all, expected, 1e-3);
}

TEST(Ranking, RiskCostsMoreAsCautionGrows) {
  const std::vector<Prediction> predictions{{0, 0}, {2, 0.1F}, {3, 0.5F}};
  EXPECT_EQ(best_of(predictions, 1), 2U);
  EXPECT_EQ(best_of(predictions, 5), 1U);
  EXPECT_EQ(best_of(predictions, 30), 0U);
}

TEST(Sureness, AHunksNewPairsIncludeItsEdges) {
  const NewPairs replaced({1, 2, 3, 4, 1}, {1, 9, 4, 1});
  EXPECT_EQ(replaced.share_in({7, 1, 2, 3, 4}), 1);
  EXPECT_FLOAT_EQ(replaced.share_in({8, 2, 3, 4, 1}), 2 / 3.0F);
  EXPECT_EQ(replaced.share_in({1, 3, 2, 4, 1}), 0);
  const NewPairs deleted({1, 2}, {1, 2, 3});
  EXPECT_EQ(deleted.share_in({5, 2}), 1);
  EXPECT_EQ(deleted.share_in({1, 2, 5}), 0);
}

TEST(Sureness, OnlyTheHunkWithAWordThatTheMemoryLacksIsAGuess) {
  const UnitText unit{1, U"The user shall open the file in the green window slowly.",
                      U"L'utilisateur ouvre le fichier dans la fenêtre verte lentement."};
  const Text query = U"The user shall close the file in the green window medically.";
  StoredMatch match = stored_match(query, unit);
  match.similarity = 0.8F;
  match.differences = {{span_of(unit.source, U"open"), span_of(query, U"close")},
                       {span_of(unit.source, U"slowly"), span_of(query, U"medically")}};
  const Suggestion suggestion =
      suggest({query, {match}}, {{trained_model().state}}, *trained_model().parameters)[0];
  ASSERT_FALSE(suggestion.edits.empty());
  for (const Edit& edit : suggestion.edits) EXPECT_EQ(edit.sure, edit.text == U"ferme");
  EXPECT_EQ(suggestion.unrepaired.size(), 1U);
}

TEST(Training, MostNewSegmentsNeedNoEdit) {
  ASSERT_FALSE(trained_model().parameters->ranker.empty());
  int right = 0;
  for (const UnitText& unit : toy_units(30, 13))
    right += first_suggestion(trained_model(), unit.source) == encode(unit.target);
  EXPECT_GE(right, 26);
}

TEST(Pipeline, ASavedModelSuggestsTheSame) {
  std::stringstream file;
  trained_model().save(file, "notes");
  std::string notes;
  const Model loaded = Model::load(file, file.str().size(), english_to_french(), notes);
  EXPECT_EQ(notes, "notes");
  const Text query = toy_units(1, 14)[0].source;
  EXPECT_EQ(first_suggestion(loaded, query), first_suggestion(trained_model(), query));
}

TEST(Pipeline, TheBaseIsAModelThatCanRank) {
  EXPECT_EQ(Ensemble({model_of({}), toy_model(), trained_model()}, -1, U"file").memories.base, 2);
  EXPECT_EQ(Ensemble({model_of(toy_units(20, 1)), toy_model()}, -1, U"file").memories.base, 1);
}

TEST(Threads, ShareAModelAndItsRecentUnits) {
  const Model model{trained_model().state.with_added(toy_units(20, 15, 1000)),
                    trained_model().parameters};
  const auto suggest_all = [&] {
    std::string all;
    for (const UnitText& unit : toy_units(5, 16)) all += first_suggestion(model, unit.source);
    return all;
  };
  auto other = std::async(std::launch::async, suggest_all);
  EXPECT_EQ(suggest_all(), other.get());
}

}  // namespace paramatch::learning
