#include "brackets.h"

namespace paramatch::learning {
namespace {

constexpr float kLeastCount = 6, kLeastChance = 0.1F, kLeastLift = 5, kLeastDemand = 0.3F;
constexpr int kLeastDistance = 3, kOpening = 3;

// Visits each clause's last word with those of its first words that stand far enough from it.
template <class Visit>
void for_clauses(const Bitext& bitext, const std::vector<uint32_t>& units,
                 const std::vector<Bracket>& brackets, Visit visit) {
  for (const uint32_t unit : units) {
    const Cells target = bitext.target(unit);
    for (int begin = 0, end = 0; end <= target.size; ++end) {
      if (!brackets[target[end].word].ends_clause) continue;
      const int openers = std::min(kOpening, end - begin - kLeastDistance);
      if (openers > 0) visit(Cells(&target[begin], openers), Word{target[end - 1].word});
      begin = end + 1;
    }
  }
}

}  // namespace

std::vector<Bracket> find_brackets(const Bitext& bitext, const std::vector<uint32_t>& units) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  std::vector<Bracket> brackets(vocabulary.size());
  brackets[kBoundary].ends_clause = true;
  for (Word word = kFirstWord; word < vocabulary.size(); ++word) {
    brackets[word].ends_clause =
        vocabulary.punctuation(word) && among(vocabulary.spelling(word)[0], U".,:;!?");
  }
  std::vector<float> opened(brackets.size()), ended(brackets.size());
  Table<float> pairs;
  float clauses = 0;
  for_clauses(bitext, units, brackets, [&](Cells opening, Word last) {
    ++clauses;
    ++ended[last];
    for (const Cell& cell : opening) ++opened[cell.word], ++pairs[pair_key(cell.word, last)];
  });

  // A particle is short, and a noun that merely goes with a verb is not one.
  const auto is_word = [&](Word word) {
    return word >= kFirstWord && !vocabulary.punctuation(word);
  };
  std::vector<uint64_t> keys = pairs.keys();
  std::erase_if(keys, [&](uint64_t key) {
    const Word opener = narrow(key >> 32), closer = narrow(key);
    const float count = pairs.get(key), chance = count / (opened[opener] + 2);
    return count < kLeastCount || chance < kLeastChance ||
           chance * clauses < kLeastLift * ended[closer] || !is_word(opener) || !is_word(closer) ||
           vocabulary.spelling(closer).size() > 6 ||
           vocabulary.usual_casing(closer) != Casing::kLower || ended[closer] * 1000 < clauses;
  });
  std::ranges::stable_sort(keys, std::greater<>(), [&](uint64_t key) { return pairs.get(key); });
  for (const uint64_t key : keys) {
    Bracket& opener = brackets[key >> 32];
    const auto free = std::ranges::find(opener.closers, Word{kBoundary});
    if (free == opener.closers.end()) continue;
    *free = narrow(key);
    opener.demand += pairs.get(key) / (opened[key >> 32] + 2);
  }
  for (Bracket& bracket : brackets) {
    if (bracket.demand < kLeastDemand) bracket.closers = {}, bracket.demand = 0;
  }
  for_clauses(bitext, units, brackets, [&](Cells opening, Word last) {
    const auto calls = [&](const Cell& cell) { return brackets[cell.word].closed_by(last); };
    if (std::ranges::any_of(opening, calls)) brackets[last].dependence += 1 / (ended[last] + 2);
  });
  return brackets;
}

}  // namespace paramatch::learning
