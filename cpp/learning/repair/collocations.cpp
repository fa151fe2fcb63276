#include "learning/repair/collocations.h"

namespace paramatch::learning {
namespace {

constexpr uint32_t kCollocationSamples = 80;
constexpr uint32_t kFewestToRuleOut = 10;
constexpr float kLeastShareIfUsual = 0.2F, kLeastShareIfFixed = 0.8F, kLeastLeadOverChance = 2.5F;
constexpr size_t kMostContexts = 24;
constexpr int kContextReach = 2, kFewestUses = 4;
constexpr float kFewestSecondParts = 4, kLeastShareOfSecondPart = 0.55F;
constexpr float kFewestTermParts = 3, kLeastShareOfTermPart = 0.08F;
constexpr float kLeastChanceOfOtherReason = 0.15F;

}  // namespace

Collocation::Collocation(const Statistics& statistics, Sentence text, Range phrase)
    : statistics_(statistics), found_(statistics.phrases.find(*statistics.bitext, text, phrase)) {}

const std::vector<SuffixArray::Place>& Collocation::places() const {
  if (places_.empty())
    statistics_.phrases.sample(*statistics_.bitext, found_, kCollocationSamples, places_);
  return places_;
}

// At about the same place in the target. Links are not asked, as those of an auxiliary are loose.
float Collocation::count(WordId word) const {
  const auto is_form = [&](const CorpusToken& token) {
    return statistics_.is_form(token.word, word);
  };
  return static_cast<float>(std::ranges::count_if(places(), [&](SuffixArray::Place place) {
    const Sentence source = statistics_.bitext->source(place.unit),
                   target = statistics_.bitext->target(place.unit);
    const auto [begin, end] =
        around(target, place.begin * target.size / source.size, kFarthestSecondPart);
    return std::any_of(target.begin() + begin, target.begin() + end, is_form);
  }));
}

bool Collocation::rules_out(WordId word, const Collocation& other) const {
  if (std::min(found_.size(), other.found_.size()) < kFewestToRuleOut) return false;
  const float there = other.share(word);
  if (there < kLeastShareIfUsual) return false;
  return there >=
         kLeastLeadOverChance * (count(word) + 0.5F) / static_cast<float>(places().size() + 1);
}

bool Collocation::keeps(WordId word, const Collocation& other) const {
  return kLeastLeadOverChance * share(word) > other.share(word);
}

bool Collocation::has_fixed_word(const std::function<bool(WordId)>& test) const {
  if (found_.size() < kFewestToRuleOut) return false;
  for (const SuffixArray::Place& place : {places().front(), places().back()}) {
    for (const CorpusToken& token : statistics_.bitext->target(place.unit)) {
      if (test(token.word) && share(token.word) >= kLeastShareIfFixed) return true;
    }
  }
  return false;
}

// A memory repeats itself, and a repeat says nothing new.
std::vector<Collocation::Use> Collocation::uses_of(WordId translation, size_t most) const {
  std::vector<Use> uses;
  for (const SuffixArray::Place& place : places()) {
    const Sentence target = statistics_.bitext->target(place.unit);
    const CorpusToken& own = statistics_.bitext->source(place.unit)[place.begin];
    int at = own.first;
    while (at <= own.last && !statistics_.is_form(target[at].word, translation)) ++at;
    if (at > own.last) continue;
    Hash context = 0;
    for (auto [j, end] = around(target, at, kContextReach); j < end; ++j)
      context = combine(context, target[j].word);
    if (!std::ranges::count(uses, context, &Use::context)) uses.push_back({place, at, context});
    if (uses.size() == most) break;
  }
  return uses;
}

std::optional<WordId> Collocation::second_part(WordId first) const {
  struct Count {
    WordId word;
    float uses = 0;
    const Use* last = nullptr;
  };
  const std::vector<Use> uses = uses_of(first, kMostContexts);
  std::vector<Count> counts;
  float neighbours = 0;
  for (const Use& use : uses) {
    const Sentence source = statistics_.bitext->source(use.place.unit);
    const Sentence target = statistics_.bitext->target(use.place.unit);
    for (auto [j, end] = around(target, use.at, kFarthestSecondPart); j < end; ++j, ++neighbours) {
      const WordId word = target[j].word;
      if (!statistics_.vocabulary().is_word(word) || !statistics_.is_function_word(kTarget, word) ||
          statistics_.is_form(word, first) ||
          has_other_reason(target[j], source, use.place.begin, statistics_))
        continue;
      auto count = std::ranges::find_if(
          counts, [&](const Count& one) { return statistics_.is_form(word, one.word); });
      if (count == counts.end()) count = counts.insert(count, {word});
      count->uses += std::exchange(count->last, &use) != &use;
    }
  }
  std::ranges::stable_sort(counts, std::greater<>(), &Count::uses);
  const float fewest =
      std::max(kFewestSecondParts, kLeastShareOfSecondPart * static_cast<float>(uses.size()));
  for (const Count& count : counts) {
    if (count.uses < fewest) break;
    size_t tokens = statistics_.target_counts[count.word];
    for (const WordId form : statistics_.inflections[count.word])
      tokens += statistics_.target_counts[form];
    const float by_chance =
        neighbours * static_cast<float>(tokens) / static_cast<float>(statistics_.phrases.size());
    if (count.uses >= kLeastLeadOverChance * by_chance) return count.word;
  }
  return std::nullopt;
}

bool Collocation::has_term_part(WordId first, WordId word, int offset) const {
  const std::vector<Use> uses = uses_of(first, kCollocationSamples);
  const auto has_it = [&](const Use& use) {
    const Sentence target = statistics_.bitext->target(use.place.unit);
    const int j = use.at + offset;
    return j >= 0 && j < target.size && statistics_.is_form(target[j].word, word) &&
           !has_other_reason(target[j], statistics_.bitext->source(use.place.unit), use.place.begin,
                             statistics_);
  };
  return static_cast<float>(std::ranges::count_if(uses, has_it)) >=
         std::max(kFewestTermParts, kLeastShareOfTermPart * static_cast<float>(uses.size()));
}

std::optional<bool> Collocation::has_particle(WordId verb, WordId particle) const {
  const std::vector<Use> uses = uses_of(verb, kMostContexts);
  if (length(uses) < kFewestUses) return std::nullopt;
  const auto has_it = [&](const Use& use) {
    const Sentence target = statistics_.bitext->target(use.place.unit);
    const int j = statistics_.particle_of(verb, target, use.at + 1);
    return (j < 0 ? WordId{kBoundary} : WordId{target[j].word}) == particle;
  };
  const float least = particle == kBoundary ? 1 - kLeastShareIfUsual : kLeastShareIfUsual;
  return static_cast<float>(std::ranges::count_if(uses, has_it)) >=
         least * static_cast<float>(uses.size());
}

Collocation::Joining Collocation::joining(int step) const {
  Joining count;
  for (const auto [unit, at] : places()) {
    const Sentence source = statistics_.bitext->source(unit),
                   target = statistics_.bitext->target(unit);
    if (!statistics_.is_content_word(kSource, word_at(source, at + step))) continue;
    const CorpusToken &left = source[std::min(at, at + step)],
                      &right = source[std::max(at, at + step)];
    if (!left.linked() || !right.linked()) continue;
    const bool is_next = right.first == left.last + 1;
    const bool is_joined = right.last == left.last ||
                           (is_next && statistics_.vocabulary().modifier(target[left.last].word));
    count.joined += is_joined, count.apart += is_next && !is_joined;
  }
  return count;
}

std::optional<WordId> second_part_of(const CorpusToken& source, WordId first,
                                     const Statistics& statistics) {
  return statistics.second_parts.get(pair_key(source.word, first), [&] {
    return Collocation(statistics, {&source, 1}, {0, 1}).second_part(first);
  });
}

bool is_term_part(const CorpusToken& source, const Segment& target, int first, int j,
                  const Statistics& statistics) {
  const WordId own = target.tokens[first].word, word = target.tokens[j].word;
  const Hash key = combine(combine(scramble(pair_key(source.word, own)), word), j - first);
  return statistics.term_parts.get(key, [&] {
    return Collocation(statistics, {&source, 1}, {0, 1}).has_term_part(own, word, j - first);
  });
}

std::optional<bool> takes_particle(const OutputWord& verb, WordId particle, const Segment& query,
                                   const Statistics& statistics) {
  Hash key = scramble(pair_key(verb.word, particle));
  for (int at = verb.source.begin; at < verb.source.end; ++at)
    key = combine(key, query.tokens[at].word);
  return statistics.particles_by_source.get(key, [&] {
    return Collocation(statistics, query.tokens, verb.source).has_particle(verb.word, particle);
  });
}

bool has_other_reason(const CorpusToken& token, Sentence source, int but,
                      const Statistics& statistics) {
  for (int i = token.first; i <= token.last; ++i) {
    if (i != but &&
        statistics.chances(source[i].word, token.word).forward >= kLeastChanceOfOtherReason)
      return true;
  }
  return false;
}

}  // namespace paramatch::learning
