#include "learning/language_model/particles.h"

namespace paramatch::learning {
namespace {

constexpr float kLeastCount = 6, kLeastChance = 0.1F, kLeastLift = 5, kLeastDemand = 0.3F;
constexpr int kLeastDistance = 3, kOpening = 3;

// Visits each clause's last word with those of its first words that stand far enough from it.
template <class Visit>
void for_clauses(const Bitext& bitext, const UnitNumbers& units,
                 const std::vector<ParticleUse>& particles, Visit visit) {
  for (const uint32_t unit : units) {
    const Sentence target = bitext.target(unit);
    for (int begin = 0, end = 0; end <= target.size; ++end) {
      if (!particles[target[end].word].ends_clause) continue;
      const int verbs = std::min(kOpening, end - begin - kLeastDistance);
      if (verbs > 0) visit(Sentence(&target[begin], verbs), WordId{target[end - 1].word});
      begin = end + 1;
    }
  }
}

}  // namespace

std::vector<ParticleUse> find_particles(const Bitext& bitext, const UnitNumbers& units) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  std::vector<ParticleUse> particles(vocabulary.size());
  particles[kBoundary].ends_clause = true;
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    particles[word].ends_clause =
        vocabulary.punctuation(word) && among(vocabulary.spelling(word)[0], U".,:;!?");
  }
  std::vector<float> opened(particles.size()), ended(particles.size());
  Table<float> pairs;
  float clauses = 0;
  for_clauses(bitext, units, particles, [&](Sentence opening, WordId last) {
    ++clauses;
    ++ended[last];
    for (const CorpusToken& token : opening)
      ++opened[token.word], ++pairs[pair_key(token.word, last)];
  });

  // A particle is short, and a noun that merely goes with a verb is not one.
  std::vector<uint64_t> keys = pairs.keys();
  std::erase_if(keys, [&](uint64_t key) {
    const WordId verb = narrow(key >> 32), particle = narrow(key);
    const float count = pairs.get(key), chance = count / (opened[verb] + 2);
    return count < kLeastCount || chance < kLeastChance ||
           chance * clauses < kLeastLift * ended[particle] || !vocabulary.is_word(verb) ||
           !vocabulary.is_word(particle) || vocabulary.spelling(particle).size() > 6 ||
           vocabulary.usual_casing(particle) != Casing::kLower || ended[particle] * 1000 < clauses;
  });
  std::ranges::stable_sort(keys, std::greater<>(), [&](uint64_t key) { return pairs.get(key); });
  for (const uint64_t key : keys) {
    ParticleUse& verb = particles[key >> 32];
    const auto free = std::ranges::find(verb.particles, WordId{kBoundary});
    if (free == verb.particles.end()) continue;
    *free = narrow(key);
    verb.demand += pairs.get(key) / (opened[key >> 32] + 2);
  }
  for (ParticleUse& use : particles) {
    if (use.demand < kLeastDemand) use.particles = {}, use.demand = 0;
  }
  for_clauses(bitext, units, particles, [&](Sentence opening, WordId last) {
    const auto calls = [&](const CorpusToken& token) { return particles[token.word].takes(last); };
    if (std::ranges::any_of(opening, calls)) particles[last].dependence += 1 / (ended[last] + 2);
  });
  return particles;
}

}  // namespace paramatch::learning
