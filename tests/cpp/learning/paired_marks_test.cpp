#include "learning/repair/paired_marks.h"

#include "learning/repair/compared_request.h"
#include "learning/toy_memory.h"

namespace paramatch::learning {
namespace {

using Outcome = std::pair<std::string, bool>;

// The target's tokens after one sure hunk, and whether that is still sure. Nothing is linked.
Outcome paired(const Text& target, Range old, const std::vector<TextView>& words,
               const Text& query = U"new") {
  static const Model model = model_of({});
  const MemorySet memories{{model.state}};
  const Request request{query, {stored_match(query, {1, U"old", target})}};
  const Features weights = default_weights();
  ComparedRequest compared(request, 1, memories, weights);
  std::vector<Hunk> hunks{{.target = old, .words = {}, .differences = 1, .sure = true}};
  for (const TextView word : words) hunks[0].words.push_back({.spelling = word});
  keep_marks_paired(hunks, compared.query, compared.comparisons[0]);
  const Segment& stored = compared.comparisons[0].pair.target;
  const Hunk hunk = hunks.empty() ? Hunk{.target = {}, .words = {}, .sure = true} : hunks[0];
  Text text;
  for (int j = 0; j < hunk.target.begin; ++j) text += stored.spelling(j);
  for (const OutputWord& word : hunk.words) text += word.spelling;
  for (int j = hunk.target.end; j < stored.size(); ++j) text += stored.spelling(j);
  return {encode(text), hunk.sure};
}

TEST(PairedMarks, AMarkAtTheEdgeOfAHunkStaysWithItsMate) {
  EXPECT_EQ(paired(U"a »b« c", {2, 4}, {U"x"}), Outcome("a»x«c", true));
  EXPECT_EQ(paired(U"a 「b」 c", {1, 3}, {U"x"}), Outcome("a「x」c", true));
  EXPECT_EQ(paired(U"a [b] c", {3, 4}, {}), Outcome("a[b]c", true));
}

TEST(PairedMarks, AStrayNewMarkGoes) {
  EXPECT_EQ(paired(U"a b c", {1, 2}, {U"x", U"」"}), Outcome("axc", true));
}

TEST(PairedMarks, AMarkLostWithinAHunkMakesItAGuess) {
  EXPECT_EQ(paired(U"a « b » c d", {2, 5}, {U"x"}), Outcome("a«xd", false));
}

TEST(PairedMarks, WholePairsLabelsAndTheQuerysLoneMarksAreLeftAlone) {
  EXPECT_EQ(paired(U"a « b » c", {1, 4}, {U"x"}), Outcome("axc", true));
  EXPECT_EQ(paired(U"a b", {1, 2}, {U"iii", U")"}), Outcome("aiii)", true));
  EXPECT_EQ(paired(U"a b", {1, 2}, {U"x", U"»"}, U"new.’"), Outcome("ax»", true));
}

}  // namespace
}  // namespace paramatch::learning
