#include "index/hits.h"

#include <tuple>

#include "distance/greedy.h"
#include "distance/steps.h"

namespace paramatch {
namespace {

constexpr int kIdentical = 100, kInContext = 101;

// One entry against the query. Its units differ only in spelling, so they share this.
struct Comparison {
  Alignment plain;
  std::optional<Alignment> paraphrased;  // only where it changes the similarity

  const Alignment& best() const { return paraphrased ? *paraphrased : plain; }
};

struct Candidate {
  double similarity;
  UnitId id;
  const Partition* part;
  std::uint32_t unit, found;
  int score = 0;

  auto rank() const { return std::tie(similarity, score, id); }
  bool operator>(const Candidate& other) const { return rank() > other.rank(); }
};

class Scorer {
 public:
  Scorer(const State& state, const Lexicon& lexicon, const Segment& query,
         const SearchOptions& options)
      : rules_(*state.rules),
        lexicon_(lexicon),
        query_(query),
        options_(options),
        query_rules_(rules_, query.tokens,
                     options.greedy ? RuleFilter{false, true, false, {}} : options.rules,
                     state.present.get()),
        step_finder_(query_rules_) {}

  StepFinder& step_finder() { return step_finder_; }

  // No similarity with paraphrases is over `most`.
  Comparison compare(Tokens stored, double most = 1) {
    Comparison comparison{align(stored, query_.tokens, {}), {}};
    if (comparison.plain.similarity.value() >= most) return comparison;
    if (options_.greedy) {
      comparison.paraphrased =
          align_greedily(stored, query_.tokens, stored_paraphrases(rules_, stored, options_.rules));
    } else if (const auto steps = step_finder_.find(stored); !steps.empty()) {
      comparison.paraphrased = align(stored, query_.tokens, steps);
    }
    if (comparison.best().similarity.value() == comparison.plain.similarity.value()) {
      comparison.paraphrased.reset();
    }
    return comparison;
  }

  // A hit with its figures only.
  Hit score(const Comparison& comparison, const UnitList& units, std::uint32_t unit) {
    lexicon_.spell(units.forms_of(unit), spellings_);
    return score_spellings(comparison, units, unit);
  }

  int ranking_score(const Hit& hit) const {
    return (options_.may_confirm ? hit.confirmed : hit.unconfirmed).value;
  }

  // Those of a crowded entry's units that may be among the best. Some may have been removed.
  std::vector<std::uint32_t> shortlist(const Comparison& comparison, const Found& found) {
    const Shard& shard = *found.part->shard;
    const Crowd& crowd = shard.crowd(found.entry, lexicon_);
    const UnitList& units = shard.units();
    std::vector<std::uint32_t> listed;
    crowd.add_agreeing(comparison.plain, query_.spellings, listed);
    if (comparison.paraphrased) {
      crowd.add_agreeing(*comparison.paraphrased, query_.spellings, listed);
    }
    for (const Crowd::Variant& variant : crowd.variants()) {
      if (variant.size() <= options_.limit) {
        listed.insert(listed.end(), variant.begin(), variant.end());
        continue;
      }
      lexicon_.spell(units.forms_of(variant[0]), spellings_);
      crowd.disagree(spellings_, query_.spellings);
      const int most =
          std::min(kIdentical, ranking_score(score_spellings(comparison, units, variant[0])));
      auto unit = variant.begin();
      for (std::size_t reached = 0; unit != variant.end() && reached < options_.limit; ++unit) {
        if (!found.part->is_live(*unit)) continue;
        listed.push_back(*unit);
        if (ranking_score(score(comparison, units, *unit)) >= most) ++reached;
      }
      if (most < kIdentical || options_.context.parts == Context().parts) continue;
      // Copies of the query itself are told apart by their context.
      for (; unit != variant.end(); ++unit) {
        if (units.context_of(*unit).same_as(options_.context)) listed.push_back(*unit);
      }
    }
    std::ranges::sort(listed, std::greater<>());
    listed.erase(std::unique(listed.begin(), listed.end()), listed.end());
    return listed;
  }

  Hit explain(const Comparison& comparison, const UnitList& units, std::uint32_t unit) {
    Hit hit = score(comparison, units, unit);
    hit.differences = differences(comparison.best(), spellings_, query_.spellings);
    if (!comparison.paraphrased) return hit;
    Offsets stored(spellings_), query(query_.spellings);
    for (const Link& link : comparison.best().links) {
      if (link.kind != Link::kParaphrase) continue;
      const Rule& rule = rules_[link.rule];
      hit.paraphrases.push_back({stored.text(link.stored), query.text(link.query), link.rule,
                                 rules_.type(rule), rule.table,
                                 (rule.flags & Rule::kNeedsConfirmation) != 0});
    }
    return hit;
  }

 private:
  Hit score_spellings(const Comparison& comparison, const UnitList& units, std::uint32_t unit) {
    auto score_of = [&](const Alignment& alignment) {
      return score_alignment(alignment, spellings_, query_.spellings, options_.memory_penalty);
    };
    Score plain = score_of(comparison.plain);
    if (plain.value == kIdentical && units.context_of(unit).same_as(options_.context)) {
      plain.value = kInContext;
    }
    const Similarity similarity = comparison.best().similarity;
    Hit hit{units.ids[unit],
            similarity.value(),
            comparison.plain.similarity.value(),
            plain.value,
            plain,
            plain,
            {},
            {}};
    if (comparison.paraphrased) {
      Score gained = score_of(*comparison.paraphrased);
      hit.confirmed = with_paraphrases(gained, similarity, plain, true);
      hit.unconfirmed = with_paraphrases(gained, similarity, plain, false);
    }
    return hit;
  }

  const RuleSet& rules_;
  const Lexicon& lexicon_;
  const Segment& query_;
  const SearchOptions& options_;
  QueryRules query_rules_;
  StepFinder step_finder_;
  std::vector<Spelling> spellings_;
};

// The live units that `units_of` gives for each entry, by similarity and then newest first.
template <class UnitsOf>
std::vector<Candidate> list_units(std::span<const Found> entries, UnitsOf units_of) {
  std::vector<Candidate> candidates;
  for (std::uint32_t k = 0; k < entries.size(); ++k) {
    const Partition* part = entries[k].part;
    for (std::uint32_t unit : units_of(k)) {
      if (!part->is_live(unit)) continue;
      candidates.push_back({entries[k].similarity, part->shard->units().ids[unit], part, unit, k});
    }
  }
  if (!std::is_sorted(candidates.begin(), candidates.end(), std::greater<>())) {
    std::sort(candidates.begin(), candidates.end(), std::greater<>());
  }
  return candidates;
}

// Gupta's four filters, on candidates that have their plain similarity.
void apply_filters(std::vector<Candidate>& candidates, std::span<const Found> entries,
                   std::size_t query_length, const GreedyFilters& filters) {
  std::erase_if(candidates, [&](const Candidate& candidate) {
    std::size_t length = candidate.part->shard->tokens_of(entries[candidate.found].entry).size();
    return double(length) < filters.length * double(query_length);
  });
  if (candidates.size() > filters.best) candidates.resize(filters.best);
  if (candidates.empty()) return;
  const double floor = candidates[0].similarity - filters.beam - 1e-9;
  std::erase_if(candidates, [&](const Candidate& other) { return other.similarity < floor; });
}

// No unit of this similarity can score more. Greedy similarity can be under the plain one.
int ceiling(double similarity, const SearchOptions& options) {
  bool in_context = similarity == 1.0 && options.context.parts != Context().parts;
  if (options.greedy || (in_context && options.memory_penalty == 0)) return kInContext;
  return std::max(0, int(100 * similarity + 1e-9) - options.memory_penalty);
}

}  // namespace

std::vector<Hit> find_hits(const State& state, const Lexicon& lexicon, const Segment& query,
                           const SearchOptions& options) {
  if (options.limit == 0) return {};
  Scorer scorer(state, lexicon, query, options);
  const GreedyFilters filters;
  SearchOptions wanted = options;
  if (options.greedy) wanted.limit = filters.best, wanted.min_similarity = filters.similarity;
  const auto entries =
      find_entries(state, query.tokens, scorer.step_finder(), lexicon.word_count(), wanted);

  std::vector<std::unique_ptr<Comparison>> comparisons(entries.size());
  std::vector<Token> room;
  auto comparison = [&](std::uint32_t found) -> const Comparison& {
    auto& known = comparisons[found];
    if (!known) {
      const Shard& shard = *entries[found].part->shard;
      const Tokens stored = shard.tokens().unpack(shard.tokens_of(entries[found].entry), room);
      known = std::make_unique<Comparison>(
          scorer.compare(stored, options.greedy ? 1 : entries[found].similarity));
    }
    return *known;
  };

  std::vector<std::uint32_t> shortlist;
  auto contenders = [&](std::uint32_t found) -> std::span<const std::uint32_t> {
    const auto all = entries[found].part->shard->units_of(entries[found].entry);
    if (options.greedy || all.size() < kLeastCrowd + 2 * options.limit) return all;
    return shortlist = scorer.shortlist(comparison(found), entries[found]);
  };

  std::vector<Candidate> candidates = list_units(entries, contenders), best;
  if (options.greedy) apply_filters(candidates, entries, query.tokens.size(), filters);
  for (const Candidate& one :
       std::span(candidates).first(std::min(candidates.size(), options.limit)))
    prefetch(one.part->shard->units().forms_of(one.unit).data());
  for (Candidate& candidate : candidates) {
    if (options.greedy) {
      candidate.similarity = comparison(candidate.found).best().similarity.value();
      if (candidate.similarity < options.min_similarity - 1e-9) continue;
    }
    candidate.score = ceiling(candidate.similarity, options);
    if (best.size() == options.limit && best.back() > candidate) continue;
    Hit hit =
        scorer.score(comparison(candidate.found), candidate.part->shard->units(), candidate.unit);
    candidate.score = scorer.ranking_score(hit);
    best.insert(std::upper_bound(best.begin(), best.end(), candidate, std::greater<>()), candidate);
    if (best.size() > options.limit) best.pop_back();
  }

  std::vector<Hit> hits;
  for (const Candidate& winner : best) {
    hits.push_back(
        scorer.explain(comparison(winner.found), winner.part->shard->units(), winner.unit));
  }
  return hits;
}

std::optional<Hit> score_unit(const State& state, const Lexicon& lexicon, const Segment& query,
                              UnitId id, const SearchOptions& options) {
  for (const Partition& part : state.parts) {
    std::uint32_t unit = part.shard->find_unit(id);
    if (unit == kAbsent || !part.is_live(unit)) continue;
    std::vector<Token> stored;
    lexicon.append_tokens(part.shard->units().forms_of(unit), stored);
    Scorer scorer(state, lexicon, query, options);
    return scorer.explain(scorer.compare(stored), part.shard->units(), unit);
  }
  return std::nullopt;
}

}  // namespace paramatch
