#include "learning/checking/check.h"

#include "learning/checking/gaps.h"
#include "learning/checking/names.h"
#include "learning/checking/opposites.h"
#include "learning/checking/passages.h"
#include "learning/checking/permissions.h"
#include "learning/checking/polarity.h"
#include "learning/checking/repetitions.h"
#include "learning/checking/restrictions.h"
#include "learning/checking/terms.h"
#include "learning/checking/values.h"

namespace paramatch::learning {
namespace {

constexpr int kMostCheckedTokens = 1000;  // coverage takes quadratic time
constexpr uint32_t kMostUsesIfRare = 2;

bool is_too_long(const SegmentPair& pair) {
  return std::max(pair.source.size(), pair.target.size()) > kMostCheckedTokens;
}

TextView text_of(const SegmentPair& pair, const Fault& fault, int side) {
  const Range span = fault.spans[side].value_or(Range{});
  return TextView(side_of(pair, side).text).substr(span.begin, span.size());
}

bool overlap(const Fault& a, const Fault& b) {
  const auto on = [&](int side) {
    return a.spans[side] && b.spans[side] && a.spans[side]->overlaps(*b.spans[side]);
  };
  return on(kSource) || on(kTarget);
}

// "Does" has the "nicht" of the "not" after it, and no translation of its own.
bool borrows_negation(const Coverage& coverage, int side, int at) {
  const std::vector<CoveredWord>& own = coverage[side];
  return !own[at].is_negation && at + 1 < length(own) && own[at + 1].is_negation &&
         own[at].partner >= 0 && coverage[1 - side][own[at].partner].is_negation;
}

// Takes the surprise from each word that the stored pair had left uncovered too.
void excuse_stored_gaps(const SegmentPair& pair, Coverage& coverage, const SegmentPair& stored,
                        const Coverage& before) {
  for (int side = 0; side < 2; ++side) {
    const Segment &now = side_of(pair, side), &old = side_of(stored, side);
    for (int at = 0; at < now.size(); ++at) {
      for (int k = 0; k < old.size() && coverage[side][at].surprise > 0; ++k) {
        if ((!before[side][k].is_covered || borrows_negation(before, side, k)) &&
            old.parts[k].stem == now.parts[at].stem)
          coverage[side][at].surprise = 0;
      }
    }
  }
}

}  // namespace

std::vector<Fault> check(const MemorySet& memories, Text source, Text target,
                         const AreOpposed& are_opposed, const OppositesOf& opposites_of,
                         std::array<std::vector<Range>, 2> idle_negations) {
  const Statistics& statistics = memories.statistics();
  SegmentPair pair(std::move(source), std::move(target), statistics.vocabulary());
  pair.source.idle_negations = std::move(idle_negations[kSource]);
  pair.target.idle_negations = std::move(idle_negations[kTarget]);
  std::vector<Fault> faults;
  const bool is_long = is_too_long(pair);
  if (const auto fault = is_long ? std::nullopt : find_untranslated(statistics, pair))
    faults.push_back(*fault);
  if (is_long || !faults.empty()) {
    if (pair.target.size() > 0) find_unpaired_values(statistics, pair, {}, faults);
    return faults;
  }
  Evidence evidence(memories, pair);
  const Coverage coverage = coverage_of(statistics, pair, evidence);
  find_unpaired_values(statistics, pair, coverage, faults);
  if (const auto fault = statistics.trained() ? find_unrelated(pair, coverage) : std::nullopt) {
    faults.push_back(*fault);
    return faults;
  }
  find_swapped_values(pair, coverage, faults);
  find_negations(statistics, pair, coverage, faults);
  find_gaps(statistics, pair, coverage, false, faults);
  find_other_words(memories, pair, coverage, evidence, are_opposed, opposites_of, faults);
  const auto add_if_new = [&](const Fault& fault) {
    if (std::ranges::none_of(faults, [&](const Fault& other) { return overlap(fault, other); }))
      faults.push_back(fault);
  };
  if (statistics.trained()) {
    if (const auto fault = find_lone_passage(statistics, pair, coverage)) add_if_new(*fault);
    if (const auto fault = find_other_name(statistics, pair, coverage, evidence))
      add_if_new(*fault);
  }
  if (const auto fault = find_repetition(statistics, pair)) add_if_new(*fault);
  if (const auto fault = find_lone_permission(statistics, pair, coverage, are_opposed))
    add_if_new(*fault);
  if (const auto fault = find_lone_restriction(statistics, pair, coverage, evidence.is_learned()))
    add_if_new(*fault);
  std::vector<Fault> terms;
  find_other_terms(statistics, pair, coverage, evidence, memories.job, terms);
  std::ranges::for_each(terms, add_if_new);
  std::ranges::for_each(find_opposites(statistics, pair, coverage, evidence.is_learned()),
                        add_if_new);
  return faults;
}

std::vector<Fault> check_suggestion(const MemorySet& memories, Text source, Text target,
                                    Text stored_source, Text stored_target) {
  const Statistics& statistics = memories.statistics();
  const SegmentPair pair(std::move(source), std::move(target), statistics.vocabulary());
  const SegmentPair stored(std::move(stored_source), std::move(stored_target),
                           statistics.vocabulary());
  const bool is_long = is_too_long(pair) || is_too_long(stored);
  const auto covered = [&](const SegmentPair& one) {
    if (is_long) return Coverage{};
    Evidence evidence(memories, one);
    return coverage_of(statistics, one, evidence);
  };
  const auto faults_of = [&](const SegmentPair& one, const Coverage& coverage) {
    std::vector<Fault> faults;
    find_unpaired_values(statistics, one, coverage, faults);
    if (is_long) return faults;
    find_swapped_values(one, coverage, faults);
    find_negations(statistics, one, coverage, faults);
    if (statistics.trained()) find_gaps(statistics, one, coverage, true, faults);
    return faults;
  };
  Coverage coverage = covered(pair);
  if (!is_long) {
    if (const auto fault = find_turned_sense(statistics, pair, coverage, stored)) return {*fault};
  }
  if (faults_of(pair, coverage).empty()) return {};
  const Coverage before = covered(stored);
  if (!is_long) excuse_stored_gaps(pair, coverage, stored, before);
  std::vector<Fault> faults = faults_of(pair, coverage);
  for (const Fault& old : faults_of(stored, before)) {
    std::erase_if(faults, [&](const Fault& fault) {
      return fault.kind == old.kind && text_of(pair, fault, 0) == text_of(stored, old, 0) &&
             text_of(pair, fault, 1) == text_of(stored, old, 1);
    });
  }
  return faults;
}

bool has_rare_word(const Statistics& statistics, Text words) {
  if (!statistics.trained()) return false;
  const Segment text(std::move(words), kSource, statistics.vocabulary());
  for (int at = 0; at < text.size(); ++at) {
    const WordId word = text.tokens[at].word;
    if (text.parts[at].kind == Kind::kWord &&
        (word == kUnknown || statistics.phrases.frequency(word) <= kMostUsesIfRare))
      return true;
  }
  return false;
}

}  // namespace paramatch::learning
