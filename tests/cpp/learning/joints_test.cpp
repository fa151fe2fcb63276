#include "learning/repair/compared_request.h"
#include "learning/toy_memory.h"

namespace paramatch::learning {
namespace {

struct Noun {
  Text source, article, after_of, target;
};

// "the name of the file", and the like.
const Model& model_of_owners() {
  static const Model model = [] {
    std::vector<Noun> nouns;
    for (char32_t letter = U'a'; letter <= U'z'; ++letter) {
      const Text own{letter, letter};
      nouns.push_back({U"m" + own, U"le ", U"du ", U"bor" + own});
      nouns.push_back({U"f" + own, U"la ", U"de la ", U"tal" + own});
      nouns.push_back({U"v" + own, U"l'", U"de l'", U"orn" + own});
    }
    std::mt19937 random(1);
    std::vector<UnitText> units;
    for (int id = 1; id <= 1500; ++id) {
      const Noun &thing = nouns[random() % nouns.size()], &owner = nouns[random() % nouns.size()];
      const bool is_owned = id % 3;
      units.push_back(
          {id, U"the " + thing.source + (is_owned ? U" of the " + owner.source : U""),
           thing.article + thing.target + (is_owned ? U" " + owner.after_of + owner.target : U"")});
    }
    return model_of(std::move(units));
  }();
  return model;
}

// The target, with some of its words replaced by sure hunks, and whether those are still sure.
std::pair<std::string, bool> joined(const Text& target,
                                    const std::vector<std::pair<Range, Text>>& hunks) {
  const MemorySet memories{{model_of_owners().state}};
  const Request request{U"the maa", {stored_match(U"the maa", {1, U"the mbb", target})}};
  const Features weights = default_weights();
  ComparedRequest compared(request, 1, memories, weights);
  const Vocabulary& vocabulary = memories.statistics().vocabulary();
  Change change{.differences = 1, .accepted = true};
  for (const auto& [old, words] : hunks) {
    change.hunks.push_back({.target = old, .words = {}, .differences = 1, .sure = true});
    for (const CorpusToken& token : Segment(words, kTarget, vocabulary).tokens)
      change.hunks.back().words.push_back(OutputWord::of(vocabulary, token.word));
  }
  const Suggestion suggestion{edits_of(compared.query, compared.comparisons[0], {change}), {}, {}};
  return {applied(target, suggestion), std::ranges::all_of(suggestion.edits, &Edit::sure)};
}

std::pair<std::string, bool> joined(const Text& target, Range old, const Text& words) {
  return joined(target, {{old, words}});
}

TEST(Joints, ANewArticleFollowsTheNextHunkAndNotTheWordThatItReplaces) {
  EXPECT_EQ(joined(U"l'ornaa", {{{0, 1}, U"la"}, {{1, 2}, U"talbb"}}).first, "la talbb");
  EXPECT_EQ(joined(U"le boraa", {{{0, 1}, U"la"}, {{1, 2}, U"ornbb"}}).first, "l'ornbb");
}

TEST(Joints, AnArticleFollowsItsNewNounsFirstLetter) {
  EXPECT_EQ(joined(U"le boraa", {1, 2}, U"ornbb"), std::pair(std::string("l'ornbb"), true));
  EXPECT_EQ(joined(U"l'ornaa", {1, 2}, U"talbb"), std::pair(std::string("la talbb"), true));
  EXPECT_EQ(joined(U"la talaa", {1, 2}, U"talbb"), std::pair(std::string("la talbb"), true));
}

TEST(Joints, TwoWordsThatClashAreContractedOrInDoubt) {
  const Text target = U"le boraa de l'ornaa";
  const std::pair contracted(std::string("le boraa du borbb"), true);
  EXPECT_EQ(joined(target, {3, 5}, U"le borbb"), contracted);
  EXPECT_EQ(joined(target, {4, 5}, U"borbb"), contracted);
  EXPECT_FALSE(joined(target, {2, 5}, U"la la talbb").second);
}

TEST(Joints, ACopiedWordIsSpacedFromItsBracketAsInTheQuery) {
  const UnitText unit{1, U"the (the faa)", U"le (la talaa)"};
  const MemorySet memories{{model_of_owners().state}};
  const Features weights = default_weights();
  for (const Text copied : {U"zed(", U"zed ("}) {
    const Text query = U"the " + copied + U"the faa)";
    const Request request{query, {stored_match(query, unit)}};
    ComparedRequest compared(request, 1, memories, weights);
    const Hunk hunk{{1, 1}, {OutputWord::of(compared.query.segment, 1)}, 1};
    const Change change{.differences = 1, .hunks = {hunk}, .accepted = true};
    const Suggestion suggestion{
        edits_of(compared.query, compared.comparisons[0], {change}), {}, {}};
    EXPECT_EQ(applied(unit.target, suggestion), encode(U"le " + copied + U"la talaa)"));
  }
}

}  // namespace
}  // namespace paramatch::learning
