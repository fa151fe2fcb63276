#include <future>
#include <sstream>

#include "learning/completion/model.h"
#include "learning/completion/session.h"
#include "toy_memory.h"

namespace paramatch::learning {
namespace {

using completion::Assignment;
using completion::Session;

Session session_of(const Model& model, const Assignment& assignment) {
  return {MemorySet{{model.state}}, model.completion, assignment};
}

std::string first_completion(Session& session, const Text& prefix) {
  const auto found = session.complete(prefix, 1);
  return found.empty() ? "" : encode(found[0].text);
}

// What taking every first completion gives.
std::string accepted(const Model& model, const Assignment& assignment, Text prefix = {}) {
  Session session = session_of(model, assignment);
  for (int step = 0; step < 30 && !prefix.ends_with(U"."); ++step) {
    for (const auto& one : session.complete(prefix, 1)) prefix += one.text;
  }
  return encode(prefix);
}

}  // namespace

TEST(Completion, TranslatesANewSentenceWithItsElisionAndValues) {
  EXPECT_EQ(
      accepted(toy_model(), {U"The user shall open the screen in the green table after 12 days."}),
      "L'utilisateur ouvre l'écran dans la table verte après 12 jours.");
}

TEST(Completion, FinishesAWordAndRecoversFromAnUnknownOne) {
  Session session = session_of(toy_model(), {U"The server shall close the window in the list."});
  EXPECT_TRUE(first_completion(session, U"Le serveur ferme la fe").starts_with("nêtre "));
  EXPECT_TRUE(first_completion(session, U"Le serveur ferme la fenêtre").starts_with(" dans "));
  EXPECT_TRUE(
      first_completion(session, U"Le serveur ferme la lucarne dans la ").starts_with("liste"));
}

TEST(Completion, KnowsWhichSourceWordsAreCovered) {
  Session session = session_of(toy_model(), {U"The owner shall print the page in the table."});
  EXPECT_TRUE(first_completion(session, U"Le propriétaire imprime la ").starts_with("page"));
  EXPECT_TRUE(
      first_completion(session, U"Le propriétaire imprime la page dans la ").starts_with("table"));
}

TEST(Completion, PrefersTheGlossary) {
  Assignment assignment{U"The server shall close the folder in the list."};
  assignment.glossary = {{U"folder", U"classeur suspendu"}};
  EXPECT_EQ(accepted(toy_model(), assignment, U"Le serveur ferme le "),
            "Le serveur ferme le classeur suspendu dans la liste.");
}

TEST(Completion, PutsTagsAroundTheWordsThatTheyHold) {
  EXPECT_EQ(accepted(toy_model(), {U"The server shall close the <g0>window</g0> in the list."}),
            "Le serveur ferme la <g0>fenêtre</g0> dans la liste.");
}

TEST(Completion, OffersNothingOfARemovedUnitEvenOnceSaved) {
  std::vector<UnitText> units = toy_units(60, 2);
  units.push_back({61, U"The owner shall hide the treasure.", U"Le propriétaire cache le trésor."});
  const Model whole = model_of(units), less = whole.with_state(whole.state.without({61}));
  std::stringstream file;
  less.save(file, "");
  std::string notes;
  const Model loaded = Model::load(file, file.str().size(), english_to_french(), notes);
  for (const Model* model : {&whole, &less, &loaded}) {
    Session session = session_of(*model, {units.back().source});
    std::string all;
    for (const auto& one : session.complete(U"Le propriétaire cache le tr", 20))
      all += encode(one.text);
    EXPECT_EQ(all.find("ésor") != std::string::npos, model == &whole);
  }
}

TEST(Completion, DoesNotDependOnEarlierPrefixes) {
  for (const UnitText& unit : toy_units(4, 21)) {
    Session kept = session_of(toy_model(), {unit.source});
    first_completion(kept, U"Un tout autre début, l");
    for (size_t size = 0; size <= unit.target.size(); size += 2) {
      Session fresh = session_of(toy_model(), {unit.source});
      const Text prefix = unit.target.substr(0, size);
      EXPECT_EQ(first_completion(kept, prefix), first_completion(fresh, prefix)) << encode(prefix);
    }
  }
}

TEST(TargetIndex, FindsThePlacesThatAScanFinds) {
  const Bitext& bitext = toy_bitext();
  const std::vector<CorpusToken>& tokens = bitext.tokens[kTarget];
  const auto context_at = [&](uint32_t place) {
    std::vector<WordId> words;
    while (length(words) < completion::kLongestContext && (words.empty() || words.back()))
      words.push_back(place ? WordId{tokens[--place].word} : WordId{kBoundary});
    return words;
  };
  for (uint32_t asked = 0; asked < 200; asked += 3) {
    const std::vector<WordId> context = context_at(asked);
    const auto found = toy_model().completion->index.places_after(bitext, context);
    ASSERT_EQ(found.size(), context.size());
    std::vector<std::vector<uint32_t>> expected(context.size());
    for (uint32_t place = 0; place < tokens.size(); ++place) {
      const std::vector<WordId> own = context_at(place);
      for (size_t k = 0; k < std::min(own.size(), context.size()) && own[k] == context[k]; ++k)
        expected[k].push_back(place);
    }
    for (size_t k = 0; k < found.size(); ++k) {
      std::vector<uint32_t> places;
      while (places.size() < found[k].size())
        places.push_back(toy_model().completion->index.place(found[k], places.size()));
      EXPECT_TRUE(std::ranges::is_permutation(places, expected[k]));
    }
  }
}

TEST(TargetIndex, FindsTheWordsThatAScanFinds) {
  const Vocabulary& vocabulary = toy_statistics().vocabulary();
  for (const TextView letters : {U"l", U"F", U"fe", U"ÉC", U"verte", U"x"}) {
    std::vector<WordId> expected;
    for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
      if (toy_statistics().target_counts[word] &&
          shared_beginning(vocabulary.spelling(word), letters) == length(letters))
        expected.push_back(word);
    }
    EXPECT_TRUE(std::ranges::is_permutation(
        toy_model().completion->index.words_starting(vocabulary, letters), expected));
  }
}

TEST(Network, HasTheGradientThatSmallStepsShowAndLearns) {
  using completion::Network;
  std::mt19937 random(5);
  std::vector<completion::Choice> choices(600);
  for (completion::Choice& choice : choices) {
    choice.candidates.resize(3);
    for (auto& inputs : choice.candidates) {
      for (int k = 0; k < 6; ++k) inputs[k] = static_cast<float>(random() % 100) / 100;
    }
    choice.right =
        static_cast<int>(std::ranges::max_element(choice.candidates) - choice.candidates.begin());
  }
  Network network = Network::random();
  const auto loss = [](const Network& one, const completion::Choice& choice) {
    return -std::log(one.chances(choice.candidates)[choice.right]);
  };
  std::vector<float> gradient(Network::kWeights);
  network.add_gradient(choices[0], gradient);
  for (int k = 0; k < Network::kWeights; k += 37) {
    std::vector<float> moved = network.weights();
    moved[k] += 1e-3F;
    EXPECT_NEAR((loss(Network(moved), choices[0]) - loss(network, choices[0])) / 1e-3F, gradient[k],
                0.01);
  }
  network.train(choices, 10, 0.01F, {});
  float total = 0;
  for (const completion::Choice& choice : choices) total += loss(network, choice);
  EXPECT_LT(total / 600, 0.4);
}

TEST(Threads, ShareACompletionSession) {
  const UnitText unit = toy_units(1, 22)[0];
  const Model model = toy_model().with_state(toy_model().state.with_added(toy_units(10, 23, 1000)));
  Session session = session_of(model, {unit.source});
  const auto type = [&] {
    std::string all;
    for (size_t size = 0; size < unit.target.size(); ++size)
      all += first_completion(session, unit.target.substr(0, size));
    return all;
  };
  auto other = std::async(std::launch::async, type);
  EXPECT_EQ(type(), other.get());
}

}  // namespace paramatch::learning
