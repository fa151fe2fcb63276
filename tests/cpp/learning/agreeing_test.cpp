#include "learning/repair/agreeing.h"

#include "learning/concord/reading.h"
#include "learning/repair/compared_request.h"
#include "learning/toy_memory.h"

namespace paramatch::learning {
namespace {

// Its gender is that of its first letter: "bor" is masculine and "tal" feminine.
struct Thing {
  Text source, target;

  explicit Thing(unsigned number) {
    const Text own{U'a' + number / 2 % 26, U'a' + number / 52};
    source = (number % 2 ? U"f" : U"m") + own, target = (number % 2 ? U"tal" : U"bor") + own;
  }
  bool is_feminine() const { return target[0] == U't'; }
  Text with_article() const { return (is_feminine() ? U"la " : U"le ") + target; }
};

constexpr unsigned kThings = 60, kStates = 12;

// The participle agrees with the first noun, and trigrams see only the second.
UnitText sentence(const Thing& thing, const Thing& place, unsigned state) {
  const Text own(2, U'a' + state);
  return {0, U"the " + thing.source + U" in the " + place.source + U" is " + own + U"lled",
          thing.with_article() + U" dans " + place.with_article() + U" est " + own + U"rmé" +
              (thing.is_feminine() ? U"e" : U"")};
}

const Model& model_of_states() {
  static const Model model = [] {
    std::mt19937 random(1);
    std::vector<UnitText> units;
    for (int id = 1; id <= 1200; ++id) {
      const Thing thing(random() % kThings), place(random() % kThings);
      units.push_back(id % 2 ? sentence(thing, place, random() % kStates)
                             : UnitText{0, U"the " + thing.source, thing.with_article()});
      units.back().id = id;
    }
    return model_of(std::move(units));
  }();
  return model;
}

// The suggestion, once the tokens `old` are a thing with its article.
std::string agreed(const UnitText& stored, const UnitText& wanted, Range old, const Thing& thing,
                   std::vector<TermText> blocked = {}, const Model& model = model_of_states()) {
  const MemorySet memories{{model.state}};
  Request request{wanted.source, {stored_match(wanted.source, stored)}};
  request.blocked = std::move(blocked);
  ComparedRequest compared(request, 1, memories, model.parameters->weights);
  const Vocabulary& vocabulary = memories.statistics().vocabulary();
  std::vector<Change> changes{
      {.differences = 1,
       .hunks = {{.target = old, .words = {}, .differences = 1, .phrase = old}},
       .accepted = true}};
  for (const CorpusToken& token : Segment(thing.with_article(), kTarget, vocabulary).tokens)
    changes[0].hunks[0].words.push_back(OutputWord::of(vocabulary, token.word));
  make_agree(changes, model.parameters->concord, compared.query, compared.comparisons[0]);
  return applied(stored.target,
                 {edits_of(compared.query, compared.comparisons[0], changes), {}, {}});
}

std::string as_it_is(const UnitText& unit) { return applied(unit.target, {}); }

TEST(Agreeing, AParticipleFollowsItsOwnNounAndNoOther) {
  std::mt19937 random(2);
  for (int round = 0; round < 40; ++round) {
    const Thing thing(random() % kThings), place(random() % kThings), other(random() % kThings);
    const unsigned state = random() % kStates;
    const UnitText stored = sentence(thing, place, state);
    if (other.source == thing.source || other.source == place.source) continue;
    const UnitText of_other = sentence(other, place, state),
                   in_other = sentence(thing, other, state);
    EXPECT_EQ(agreed(stored, of_other, {0, 2}, other), as_it_is(of_other));
    EXPECT_EQ(agreed(stored, in_other, {3, 5}, other), as_it_is(in_other));
  }
}

TEST(Agreeing, ABlockedFormIsNotWritten) {
  const Thing masculine(0), feminine(1), place(2);
  const UnitText stored = sentence(masculine, place, 0), wanted = sentence(feminine, place, 0);
  EXPECT_TRUE(agreed(stored, wanted, {0, 2}, feminine).ends_with("aarmée"));
  EXPECT_TRUE(
      agreed(stored, wanted, {0, 2}, feminine, {{feminine.source, U"aarmée"}}).ends_with("aarmé"));
}

TEST(Agreeing, AFormThatOnlyErasedUnitsHadIsNotWritten) {
  const Thing masculine(0), feminine(1), place(2);
  const UnitText stored = sentence(masculine, place, 0), wanted = sentence(feminine, place, 0);
  Model model = model_of_states();
  const Bitext& bitext = *model.state.statistics->bitext;
  const WordId form = Segment(U"aarmée", kTarget, bitext.vocabulary).tokens[0].word;
  std::vector<int64_t> ids;
  for (const uint32_t unit : bitext.all_units()) {
    const Sentence target = bitext.target(unit);
    if (target[target.size - 1].word == form) ids.push_back(bitext.ids[unit]);
  }
  model.state = model.state.without(ids);
  EXPECT_TRUE(agreed(stored, wanted, {0, 2}, feminine, {}, model).ends_with("aarmé"));
  model.state = MemoryState(model.state.purged());
  EXPECT_TRUE(agreed(stored, wanted, {0, 2}, feminine, {}, model).ends_with("aarmé"));
}

TEST(Concord, IsEmptyWithoutUnits) { EXPECT_TRUE(model_of({}).parameters->concord.empty()); }

}  // namespace
}  // namespace paramatch::learning
