#include "learning/repair/verb_particles.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

class Verbs : public Guard {
 public:
  bool breaks_a_verb(const Hunk& hunk) const {
    const std::vector<CorpusToken>& target = target_.tokens;
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      if (comparison_.is_ruled_out(j)) return false;  // an auxiliary takes any infinitive
    }
    const auto keeps_particle_of = [&](WordId verb) {
      const int j = statistics_.particle_of(verb, target, hunk.target.end);
      return j < 0 || change_.replaces(j) ? WordId{kBoundary} : WordId{target[j].word};
    };
    for (const OutputWord& word : hunk.words) {
      const ParticleUse& use = statistics_.particles[word.word];
      if (use.demand == 0) continue;
      const auto brings = [&](WordId particle) {
        return particle != kBoundary &&
               change_.brings([&](const OutputWord& other) { return other.word == particle; });
      };
      const auto brought = std::ranges::find_if(use.particles, brings);
      if (!fits_verb(brought == use.particles.end() ? keeps_particle_of(word.word) : *brought, word,
                     hunk))
        return true;
    }
    for (int j = hunk.target.begin; j < hunk.target.end; ++j) {
      const WordId left = keeps_particle_of(target[j].word);
      if (left != kBoundary && !change_.brings([&](const OutputWord& word) {
            return statistics_.particles[word.word].takes(left);
          }))
        return true;
      if (is_particle_of_kept_verb(j)) return true;
    }
    return false;
  }

  bool strands_a_particle(const Hunk& hunk) const {
    const std::vector<CorpusToken>& target = target_.tokens;
    const Range clause = statistics_.clause_around(target, hunk.target);
    if (!hunk.target.size() || clause.begin < hunk.target.begin) return false;
    const int last = clause.end - 1;
    const CorpusToken &verb = target[hunk.target.begin], &particle = target[last];
    if (change_.replaces(last) || statistics_.particles[particle.word].dependence == 0 ||
        !verb.linked() || comparison_.in_query[verb.first] >= 0 ||
        statistics_.is_omissible(kTarget, verb.word))
      return false;
    return !change_.brings([&](const OutputWord& word) {
      return statistics_.particles[word.word].takes(particle.word);
    }) && std::none_of(&verb + 1, &particle, [&](const CorpusToken& other) {
      return statistics_.particles[other.word].takes(particle.word);
    });
  }

 private:
  // kBoundary is no particle. The word that goes may show that none is needed: "ist" often follows
  // both "größer" and "kleiner".
  bool fits_verb(WordId particle, const OutputWord& verb, const Hunk& hunk) const {
    const std::vector<CorpusToken>& target = target_.tokens;
    const WordId usual = statistics_.particles[verb.word].particles[0];
    const WordId old =
        hunk.target.size() == 1 ? WordId{target[hunk.target.begin].word} : WordId{kBoundary};
    if (particle == kBoundary && statistics_.particles[old].takes(usual) &&
        statistics_.particle_of(old, target, hunk.target.end) < 0)
      return true;
    if (!verb.source.size()) return particle != kBoundary;
    return takes_particle(verb, particle, query_.segment, statistics_)
        .value_or(particle != kBoundary);
  }

  bool is_particle_of_kept_verb(int j) const {
    const std::vector<CorpusToken>& target = target_.tokens;
    const WordId word = target[j].word;
    if (comparison_.words[j].is_explained || statistics_.particles[word].dependence == 0 ||
        change_.brings([&](const OutputWord& other) { return other.word == word; }))
      return false;
    const bool is_no_article = statistics_.may_be_inner_particle(target, j);
    for (int k = j - 1; !statistics_.ends_clause(target, k); --k) {
      const ParticleUse& verb = statistics_.particles[target[k].word];
      if ((verb.takes(word) || (verb.demand > 0 && is_no_article)) && !change_.replaces(k))
        return true;
    }
    return false;
  }
};

}  // namespace

bool breaks_a_verb(const Hunk& hunk, const Guard& guard) {
  return Verbs{guard}.breaks_a_verb(hunk);
}

bool strands_a_particle(const Hunk& hunk, const Guard& guard) {
  return Verbs{guard}.strands_a_particle(hunk);
}

}  // namespace paramatch::learning
