#include "learning/support/lanes.h"
#include "learning/toy_memory.h"

namespace paramatch::learning {
namespace {

// The target's posteriors, as the sum over every path of the HMM.
std::vector<double> posteriors_by_enumeration(const LexicalModel& lexicon,
                                              const Vocabulary& vocabulary, Sentence source,
                                              Sentence target) {
  const Jumps& jumps = lexicon.jumps[kTarget];
  const auto jump = [&](int distance) {
    const double distant = jumps.back() / static_cast<float>(source.size + kNearJump);
    return distant + (std::abs(distance) <= kNearJump ? jumps[kNearJump + distance] : 0);
  };
  std::vector<double> mass(target.size * source.size);
  std::vector<int> links(target.size);
  double total = 0;
  const std::function<void(int, int, double)> walk = [&](int j, int state, double chance) {
    if (j == target.size) {
      total += chance *= jump(source.size - state);
      for (int k = 0; k < target.size; ++k) {
        if (links[k] >= 0) mass[k * source.size + links[k]] += chance;
      }
      return;
    }
    const WordId stem = vocabulary.stem(target[j].word);
    for (int i = 0; i < source.size; ++i) {
      const WordId from = vocabulary.stem(source[i].word);
      links[j] = i;
      walk(j + 1, i,
           chance * jump(i - state) * lexicon.chance(lexicon.count(from, stem), kSource, from));
      if (j > 0 && i != state) continue;
      links[j] = -1;
      walk(j + 1, i,
           chance * (j ? 1 : jump(i + 1)) * kNullChance * lexicon.chance_unlinked(kTarget, stem));
    }
  };
  walk(0, -1, 1);
  for (double& one : mass) one /= total;
  return mass;
}

std::string linked_to(const SegmentPair& pair, const Text& source_word) {
  const int i = pair.source.tokens_in(span_of(pair.source.text, source_word)).begin;
  std::string words;
  for (int j = 0; j < pair.target.size(); ++j) {
    const CorpusToken& token = pair.target.tokens[j];
    if (token.first <= i && i <= token.last) words += encode(pair.target.spelling(j)) + "|";
  }
  return words;
}

}  // namespace

TEST(Alignment, PosteriorsAreTheSumOverAllPaths) {
  std::mt19937 random(2);
  const Statistics& statistics = toy_statistics();
  PairAligner aligner;
  for (int round = 0; round < 30; ++round) {
    const size_t unit = random() % 50 * 5;
    const Sentence source(&toy_bitext().source(unit)[round % 3], 1 + round % 5);
    const Sentence target(&toy_bitext().target(unit)[round % 2], 1 + round % 4);
    aligner.infer(statistics.lexicon, statistics.vocabulary(), source, target);
    const auto expected =
        posteriors_by_enumeration(statistics.lexicon, statistics.vocabulary(), source, target);
    for (int k = 0; k < length(expected); ++k) {
      EXPECT_NEAR(aligner.posterior(kTarget, k / source.size, k % source.size), expected[k], 1e-3);
    }
  }
}

TEST(Alignment, EveryProcessorGivesTheSamePosteriors) {
  std::mt19937 random(3);
  std::uniform_real_distribution<float> chance(1e-4F, 1);
  for (const auto& [steps, states] : {std::pair{1, 1}, {5, 8}, {9, 3}, {40, 33}, {250, 250}}) {
    const int width = in_lanes(states);
    std::vector<float> emissions(steps * width), nulls(steps);
    for (int k = 0; k < length(emissions); ++k)
      emissions[k] = k % width < states ? chance(random) : 0;
    for (float& null : nulls) null = chance(random);
    const auto result_of = [&, steps = steps, states = states](auto find) {
      std::vector<float> all(emissions.size() + steps);
      find(Chain{steps, states, toy_statistics().lexicon.jumps[kTarget].data(), emissions.data(),
                 nulls.data(), all.data(), &all[emissions.size()]});
      return all;
    };
    EXPECT_EQ(result_of(forward_backward), result_of(forward_backward_portably));
  }
}

TEST(Alignment, WordsFindTheirTranslationsOutOfOrder) {
  const SegmentPair pair = toy_statistics().aligned(U"The user shall open the green window.",
                                                    U"L'utilisateur ouvre la fenêtre verte.");
  EXPECT_EQ(linked_to(pair, U"green"), "verte|");
  EXPECT_NE(linked_to(pair, U"window").find("fenêtre"), std::string::npos);
}

TEST(Alignment, BothHalvesOfANegationBelongToIt) {
  const SegmentPair pair = toy_statistics().aligned(U"The server shall not copy the file.",
                                                    U"Le serveur ne copie pas le fichier.");
  EXPECT_EQ(linked_to(pair, U"not"), "ne|pas|");
}

TEST(Alignment, NewWordsAreLinkedByTheirNeighbours) {
  const SegmentPair pair = toy_statistics().aligned(U"The user shall open the drawer slowly.",
                                                    U"L'utilisateur ouvre le tiroir lentement.");
  EXPECT_EQ(linked_to(pair, U"drawer"), "tiroir|");
}

TEST(Alignment, OfWordsThatAlwaysOccurTogetherTheCognatesAreLinked) {
  std::vector<UnitText> units = toy_units(400, 1);
  const Text source = U"The user shall open the mixed archive.",
             target = U"L'utilisateur ouvre le classeur mixte.";
  for (int id = 401; id < 405; ++id) units.push_back({id, source, target});
  const Model model = model_of(units);
  EXPECT_EQ(linked_to(model.state.statistics->aligned(source, target), U"mixed"), "mixte|");
}

TEST(Alignment, AShortJumpBackStaysPossibleHoweverSeldomItIsSeen) {
  JumpCounts seen{};
  seen[kind_of_jump(1)] = 1e6;
  const Jumps jumps = jumps_from(seen);
  EXPECT_GT(jumps[kind_of_jump(-2)], 0.02F);
  EXPECT_LT(jumps[kind_of_jump(-30)], 1e-3F);
  EXPECT_NEAR(std::accumulate(jumps.begin(), jumps.end(), 0.0F), 1, 1e-3);
}

TEST(Alignment, LinkCountsAreThoseOfTheirTable) {
  std::mt19937 random(3);
  Table<float> table;
  for (int k = 0; k < 5000; ++k) table[pair_key(random() % 100, random() % 100)] += 0.25F;
  const LinkCounts counts(table);
  for (uint32_t k = 0; k < 110 * 110; ++k) {
    const WordId source = k / 110, target = k % 110;
    ASSERT_EQ(counts.row(source).get(target), table.get(pair_key(source, target)));
  }
}

TEST(Alignment, WithTheOrderIgnoredAWordsPlaceChangesNothing) {
  const Statistics& statistics = toy_statistics();
  const Segment source(U"open the green window", kSource, statistics.vocabulary());
  std::array<PairAligner, 2> aligners;
  const Text targets[] = {U"ouvre la fenêtre verte", U"verte fenêtre la ouvre"};
  for (int k = 0; k < 2; ++k) {
    const Segment target(targets[k], kTarget, statistics.vocabulary());
    aligners[k].infer(statistics.lexicon, statistics.vocabulary(), source.tokens, target.tokens,
                      PairAligner::Order::kIgnored);
  }
  EXPECT_EQ(aligners[0].best(kSource, 2), 3);
  for (int i = 0; i < 4; ++i) {
    float total = aligners[0].unlinked(kSource, i);
    for (int j = 0; j < 4; ++j) {
      total += aligners[0].posterior(kSource, i, j);
      EXPECT_NEAR(aligners[0].posterior(kSource, i, j), aligners[1].posterior(kSource, i, 3 - j),
                  1e-5);
    }
    EXPECT_NEAR(total, 1, 1e-5);
  }
}

TEST(Threads, DoNotChangeTheLinks) {
  const Model one = model_of(toy_units(60, 3), 1), several = model_of(toy_units(60, 3), 3);
  const auto alike = [](const CorpusToken& a, const CorpusToken& b) {
    return a.first == b.first && a.last == b.last;
  };
  EXPECT_TRUE(std::ranges::equal(one.state.statistics->bitext->tokens[kTarget],
                                 several.state.statistics->bitext->tokens[kTarget], alike));
}

}  // namespace paramatch::learning
