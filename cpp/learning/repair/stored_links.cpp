// Mends the stored pair's links where they decide which of its words go.
#include "learning/repair/comparison.h"

namespace paramatch::learning {

void Comparison::link_terms(const Query& query) {
  for (const Term& term : query.terms) {
    std::vector<Range> sources = pair.source.occurrences(term.source);
    std::erase_if(sources, [&](Range place) { return !pair.source.has_whole_words(place); });
    if (sources.empty()) continue;
    const std::vector<Range> targets = pair.target.occurrences(term.target);
    if (targets.size() != sources.size()) continue;
    const auto link = [](Segment& side, Range own, Range other) {
      for (int at = own.begin; at < own.end; ++at) {
        side.tokens[at].first = static_cast<uint8_t>(other.begin);
        side.tokens[at].last = static_cast<uint8_t>(other.end - 1);
      }
    };
    for (size_t k = 0; k < sources.size(); ++k) {
      link(pair.source, sources[k], targets[k]);
      link(pair.target, targets[k], sources[k]);
      for (int i = sources[k].begin; i < sources[k].end; ++i) is_term[i] = true;
    }
  }
}

// In a memory that repeats itself, a word that moves far goes to whichever always stands by its
// translation: "Commission Regulation, OJ L" would lose "de la Commission" with its "L".
void Comparison::reclaim_translations(const Statistics& statistics) {
  std::vector<CorpusToken>& source = pair.source.tokens;
  std::vector<CorpusToken>& target = pair.target.tokens;
  for (int i = 0; i < length(source); ++i) {
    if (source[i].linked() || in_query[i] < 0 || pair.source.parts[i].kind != Kind::kWord ||
        statistics.is_omissible(kSource, source[i].word))
      continue;
    for (int j = 0; j < length(target) && !source[i].linked(); ++j) {
      const CorpusToken& token = target[j];
      if (token.first != token.last || in_query[token.first] >= 0 || is_term[token.first]) continue;
      const CorpusToken& gone = source[token.first];
      const bool has_other_translation = gone.first < gone.last;
      if (pair.source.parts[i].key != pair.target.parts[j].key &&
          !(has_other_translation &&
            statistics.chances(source[i].word, token.word).forward >= kLeastChanceOfFirmLink))
        continue;
      relink(j, i);
    }
  }
}

// The "fest" of "Legt die Breite fest" is often linked to the noun before it, but stays or goes
// with its verb.
void Comparison::tie_particles(const Statistics& statistics) {
  const std::vector<CorpusToken>& target = pair.target.tokens;
  std::vector<int> verbs;
  for (int j = 0; j < length(target); ++j) {
    if (statistics.particles[target[j].word].takes_any()) verbs.push_back(j);
  }
  // A noun that often comes before a particle seems to call for it too, but less.
  std::ranges::stable_sort(verbs, std::greater<>(),
                           [&](int j) { return statistics.particles[target[j].word].demand; });
  for (const int verb : verbs) {
    const CorpusToken& own = target[verb];
    const int j = statistics.particle_of(own.word, target, verb + 1);
    if (j < 0 || !own.linked() || words[j].is_particle || words[j].is_second_part) continue;
    const bool goes = in_query[own.first] < 0;
    if (goes != (in_query[own.last] < 0) || (goes && !statistics.particles[own.word].is_separable))
      continue;
    // "Zurück" may be the translation of "back".
    const CorpusToken& token = target[j];
    if (token.linked() && (in_query[token.first] < 0) != goes &&
        statistics.chances(pair.source.tokens[token.first].word, token.word).forward >=
            kLeastChanceOfFirmLink)
      continue;
    goes ? relink(j, own.first) : unlink(j);
    (goes ? words[j].is_second_part : words[j].is_particle) = true;
  }
}

// "Does" mostly stands with "not", and so shares its "nicht". It must not bring that back.
void Comparison::cut_shared_links(const Statistics& statistics) {
  std::vector<CorpusToken>& source = pair.source.tokens;
  for (CorpusToken& token : pair.target.tokens) {
    if (token.last != token.first + 1 || (in_query[token.first] < 0) == (in_query[token.last] < 0))
      continue;
    if (!statistics.is_function_word(kTarget, token.word) || statistics.is_very_common(token.word))
      continue;
    const uint8_t gone = in_query[token.first] < 0 ? token.first : token.last;
    CorpusToken& other = source[token.first + token.last - gone];
    if (statistics.chances(source[gone].word, token.word).backward <
        2 * statistics.chances(other.word, token.word).backward)
      continue;
    token.first = token.last = gone;
    if (other.first == other.last) other.unlink();
  }
}

// Symmetrising gives an auxiliary or a pronoun to the word beside it, which would take it away.
void Comparison::cut_weak_links(const Statistics& statistics) {
  std::vector<CorpusToken>& source = pair.source.tokens;
  std::vector<CorpusToken>& target = pair.target.tokens;
  const auto chance = [&](int i, int j) {
    return statistics.chances(source[i].word, target[j].word).either_way();
  };
  const auto is_weak = [&](int i, int j) {
    if (target[j].first != i || target[j].last != i || target[j].value_id) return false;
    const float own = chance(i, j);
    if (own >= kLeastChanceOfTranslation) return false;
    if (statistics.is_function_word(kTarget, target[j].word)) return true;
    for (int other = 0; other < length(source); ++other) {
      if (in_query[other] >= 0 && chance(other, j) > kFirmLinkLead * own) return true;
    }
    return false;
  };
  for (int i = 0; i < length(source); ++i) {
    if (in_query[i] >= 0 || is_term[i] || source[i].first >= source[i].last) continue;
    std::vector<int> kept, weak;
    for (int j = source[i].first; j <= source[i].last; ++j) {
      if (target[j].first > i || i > target[j].last) continue;
      (is_weak(i, j) ? weak : kept).push_back(j);
    }
    if (kept.empty()) continue;
    source[i].first = static_cast<uint8_t>(kept.front());
    source[i].last = static_cast<uint8_t>(kept.back());
    for (const int j : weak) {
      if (j < source[i].first || j > source[i].last) target[j].unlink();
    }
  }
}

}  // namespace paramatch::learning
