#include "learning/repair/malformed.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

class Form {
 public:
  Form(const Change& change, const Query& query, const Comparison& comparison)
      : change_(change), query_(query), comparison_(comparison), statistics_(query.statistics) {}

  // Whether a verb comes without its particle, or one of the two goes alone.
  bool breaks_a_verb(const Hunk& hunk) const {
    const std::vector<CorpusToken>& target = comparison_.pair.target.tokens;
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

  // "Ne peut pas" for "peuvent": a word changes its ending, though only a small word has changed.
  bool inflects_without_cause(const Hunk& hunk) const {
    const Segment& target = comparison_.pair.target;
    for (int j = hunk.target.begin; j < hunk.target.end && comparison_.is_close; ++j) {
      const auto is_form = [&](const OutputWord& one) {
        return one.is_form_of(target, j, statistics_);
      };
      const auto is_same = [&](const OutputWord& one) { return one.word == target.tokens[j].word; };
      if (should_keep_its_form(j) && change_.brings(is_form) && !change_.brings(is_same))
        return true;
    }
    return false;
  }

  // "Ljusmåldataklickar": the first part of a compound comes for a whole word, and would join the
  // next.
  bool ends_within_a_word(const Hunk& hunk) const {
    return hunk.target.size() && !hunk.words.empty() && hunk.words.back().is_modifier() &&
           !comparison_.pair.target.parts[hunk.target.end - 1].modifier &&
           comparison_.words[hunk.target.end - 1].difference >= 0 && hunk.target.begin > 0 &&
           comparison_.pair.target.parts[hunk.target.begin - 1].modifier;
  }

  // "Kan inte kan": a word comes twice, or the target keeps it next to it, or next but one.
  bool doubles_a_word(const Hunk& hunk) const {
    for (int k = 0, size = length(hunk.words); k < size; ++k) {
      const OutputWord& word = hunk.words[k];
      if (!statistics_.vocabulary().is_word(word.word)) continue;
      if (k > 0 && hunk.words[k - 1].word == word.word &&
          !statistics_.ngrams.has(word.word, word.word))
        return true;
      for (const int distance : {1, 2}) {
        if ((k < distance && repeats(word, hunk.target.begin + k - distance, distance)) ||
            (k + distance >= size &&
             repeats(word, hunk.target.end + k + distance - size, distance)))
          return true;
      }
    }
    return false;
  }

  // "Klicken Sie auf den Text aus": a clause's verb goes, and a word that serves other verbs as a
  // particle still ends it.
  bool strands_a_particle(const Hunk& hunk) const {
    const std::vector<CorpusToken>& target = comparison_.pair.target.tokens;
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
    const std::vector<CorpusToken>& target = comparison_.pair.target.tokens;
    const WordId usual = statistics_.particles[verb.word].particles[0];
    const WordId old =
        hunk.target.size() == 1 ? WordId{target[hunk.target.begin].word} : WordId{kBoundary};
    if (particle == kBoundary && statistics_.particles[old].takes(usual) &&
        statistics_.particle_of(old, target, hunk.target.end) < 0)
      return true;
    if (!verb.source.size()) return particle != kBoundary;
    const Collocation source(statistics_, query_.segment.tokens, verb.source);
    return source.has_particle(verb.word, particle).value_or(particle != kBoundary);
  }

  bool should_keep_its_form(int j) const {
    const CorpusToken& token = comparison_.pair.target.tokens[j];
    if (!statistics_.vocabulary().is_word(token.word) || statistics_.is_article(token.word) ||
        statistics_.is_omissible(kTarget, token.word))
      return false;
    if (comparison_.words[j].difference < 0) return comparison_.changes_only_particles;
    return comparison_.words[j].is_called_for &&
           statistics_.is_function_word(kSource, comparison_.pair.source.tokens[token.first].word);
  }

  // Whether the target keeps the word at `j`, at this distance from the new one.
  bool repeats(const OutputWord& word, int j, int distance) const {
    const Segment& target = comparison_.pair.target;
    if (j < 0 || j >= target.size() || change_.replaces(j)) return false;
    // "Appliqué applique" and "plus tôt plus": what stays translates a word that is gone.
    if (comparison_.words[j].difference >= 0 && !statistics_.is_article(word.word) &&
        same_lemma(word.spelling, target.spelling(j)))
      return true;
    return target.tokens[j].word == word.word && (distance == 1 || is_needed_once(word));
  }

  bool is_needed_once(const OutputWord& word) const {
    const std::vector<CorpusToken>& query = query_.segment.tokens;
    const auto is_its_source = [&](const CorpusToken& one) {
      return one.word == query[word.source.begin].word;
    };
    return word.source.size() && !statistics_.is_omissible(kTarget, word.word) &&
           std::ranges::count_if(query, is_its_source) == 1;
  }

  bool is_particle_of_kept_verb(int j) const {
    const std::vector<CorpusToken>& target = comparison_.pair.target.tokens;
    const WordId word = target[j].word;
    if (comparison_.words[j].is_explained || statistics_.particles[word].dependence == 0 ||
        change_.brings([&](const OutputWord& other) { return other.word == word; }))
      return false;
    // As in "blendet ... ein oder aus", where it never ends the clause.
    const bool is_no_article = !target[j].linked() && j + 1 < length(target) &&
                               !statistics_.may_be_term(kTarget, target[j + 1].word) &&
                               !statistics_.is_article(target[j + 1].word);
    for (int k = j - 1; !statistics_.ends_clause(target, k); --k) {
      const ParticleUse& verb = statistics_.particles[target[k].word];
      if ((verb.takes(word) || (verb.demand > 0 && is_no_article)) && !change_.replaces(k))
        return true;
    }
    return false;
  }

  const Change& change_;
  const Query& query_;
  const Comparison& comparison_;
  const Statistics& statistics_;
};

}  // namespace

bool is_malformed(const Hunk& hunk, const Change& change, const Query& query,
                  const Comparison& comparison) {
  const Form form(change, query, comparison);
  return form.breaks_a_verb(hunk) || form.doubles_a_word(hunk) || form.ends_within_a_word(hunk) ||
         form.inflects_without_cause(hunk);
}

bool strands_a_particle(const Hunk& hunk, const Change& change, const Query& query,
                        const Comparison& comparison) {
  return Form(change, query, comparison).strands_a_particle(hunk);
}

}  // namespace paramatch::learning
