#include "learning/language_model/particles.h"

#include <map>

namespace paramatch::learning {
namespace {

constexpr float kLeastCount = 6, kLeastChance = 0.1F, kLeastLift = 5, kLeastDemand = 0.3F;
constexpr int kLeastDistance = 3, kOpening = 3;

struct Company {
  float clauses = 0;
  float apart = 0;  // in which the last word translates something of its own
};

// Visits each clause's last word with those of its first words that stand far enough from it.
template <class Visit>
void for_clauses(const Bitext& bitext, const UnitNumbers& units,
                 const std::vector<ParticleUse>& particles, Visit visit) {
  for (const uint32_t unit : units) {
    const Sentence target = bitext.target(unit);
    for (int begin = 0, end = 0; end <= target.size; ++end) {
      if (!particles[target[end].word].ends_clause) continue;
      const int verbs = std::min(kOpening, end - begin - kLeastDistance);
      if (verbs > 0) visit(Sentence(&target[begin], verbs), target[end - 1]);
      begin = end + 1;
    }
  }
}

// The words that begin with a particle.
class JoinedWords {
 public:
  explicit JoinedWords(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  bool has(WordId particle, WordId verb) {
    constexpr int kRoot = 3;  // letters
    const auto [known, is_new] = rests_.try_emplace(particle);
    const TextView prefix = vocabulary_.spelling(particle);
    for (WordId word = kFirstWord; is_new && word < vocabulary_.size(); ++word) {
      const TextView whole = vocabulary_.spelling(word);
      if (shared_beginning(whole, prefix) == length(prefix))
        known->second.push_back(whole.substr(prefix.size()));
    }
    return std::ranges::any_of(known->second, [&](TextView rest) {
      return shared_beginning(rest, vocabulary_.spelling(verb)) >= kRoot;
    });
  }

 private:
  const Vocabulary& vocabulary_;
  std::map<WordId, std::vector<TextView>> rests_;
};

}  // namespace

std::vector<ParticleUse> find_particles(const Bitext& bitext, const UnitNumbers& units) {
  const Vocabulary& vocabulary = bitext.vocabulary;
  std::vector<ParticleUse> particles(vocabulary.size());
  particles[kBoundary].ends_clause = true;
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    particles[word].ends_clause = vocabulary.punctuation(word) &&
                                  among(vocabulary.spelling(word)[0], U".,:;!?。，、：；！？");
  }
  std::vector<float> opened(particles.size()), ended(particles.size());
  Table<Company> pairs;
  float clauses = 0;
  for_clauses(bitext, units, particles, [&](Sentence opening, const CorpusToken& last) {
    ++clauses;
    ++ended[last.word];
    for (const CorpusToken& token : opening) {
      Company& company = pairs[pair_key(token.word, last.word)];
      ++opened[token.word], ++company.clauses;
      company.apart += last.linked() && last.first != token.first && last.last != token.last;
    }
  });

  // A particle is short, and a noun that merely goes with a verb is not one. Nor is the "suit"
  // of "l'article est modifié comme suit", which has a source of its own, or a Japanese ending.
  std::vector<uint64_t> keys = pairs.keys();
  std::erase_if(keys, [&](uint64_t key) {
    const WordId verb = narrow(key >> 32), particle = narrow(key);
    const auto [count, apart] = pairs.get(key);
    const float chance = count / (opened[verb] + 2);
    return count < kLeastCount || 2 * apart > count || chance < kLeastChance ||
           chance * clauses < kLeastLift * ended[particle] || !vocabulary.is_word(verb) ||
           !vocabulary.is_word(particle) || vocabulary.spelling(particle).size() > 6 ||
           vocabulary.usual_casing(particle) != Casing::kLower ||
           ended[particle] * 1000 < clauses || vocabulary.is_letter(particle);
  });
  std::ranges::stable_sort(keys, std::greater<>(),
                           [&](uint64_t key) { return pairs.get(key).clauses; });
  JoinedWords joined(vocabulary);
  for (const uint64_t key : keys) {
    ParticleUse& verb = particles[key >> 32];
    const auto free = std::ranges::find(verb.particles, WordId{kBoundary});
    if (free == verb.particles.end()) continue;
    *free = narrow(key);
    verb.is_separable = verb.is_separable || joined.has(*free, narrow(key >> 32));
    verb.demand += pairs.get(key).clauses / (opened[key >> 32] + 2);
  }
  for (ParticleUse& use : particles) {
    if (use.demand >= kLeastDemand) continue;
    use.demand = 0;
    if (!use.is_separable) use.particles = {};
  }
  for_clauses(bitext, units, particles, [&](Sentence opening, const CorpusToken& end) {
    const WordId last = end.word;
    const auto calls = [&](const CorpusToken& token) {
      return particles[token.word].demand > 0 && particles[token.word].takes(last);
    };
    if (std::ranges::any_of(opening, calls)) particles[last].dependence += 1 / (ended[last] + 2);
  });
  return particles;
}

}  // namespace paramatch::learning
