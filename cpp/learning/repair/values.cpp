// The part of a comparison that decides which value of the query goes where in the target.
#include <algorithm>

#include "learning/repair/comparison.h"

namespace paramatch::learning {
namespace {

constexpr int kNeighbourhood = 2;
constexpr float kFewestNeighbourLinks = 1.5F;

// The source's placeholder that one such as %2$s stands for, or -1.
int argument_of(const Segment& source, TextView placeholder) {
  if (placeholder.size() < 4 || placeholder[0] != U'%' || placeholder[2] != U'$') return -1;
  int wanted = static_cast<int>(placeholder[1] - U'0');
  for (int i = 0; i < source.size(); ++i) {
    if (source.spelling(i) == placeholder) return i;
  }
  for (int i = 0; i < source.size(); ++i) {
    if (source.parts[i].kind == Kind::kPlaceholder && --wanted == 0) return i;
  }
  return -1;
}

std::vector<int> positions_of(const Segment& segment, uint32_t value_id) {
  std::vector<int> positions;
  for (int at = 0; at < segment.size(); ++at) {
    if (segment.tokens[at].value_id == value_id) positions.push_back(at);
  }
  return positions;
}

// How well the words around a source's value are known to translate to those around a target's.
int neighbour_support(const Statistics& statistics, const SegmentPair& pair, int i, int j) {
  int support = 0;
  for (int from = std::max(0, i - kNeighbourhood);
       from <= i + kNeighbourhood && from < pair.source.size(); ++from) {
    const CorpusToken& token = pair.source.tokens[from];
    if (!token.linked() || !statistics.vocabulary().is_word(token.word)) continue;
    if (statistics.is_omissible(kSource, token.word)) continue;
    const int distance = std::min(std::abs(token.first - j), std::abs(token.last - j));
    const WordId to = pair.target.tokens[token.first].word;
    if (distance > kNeighbourhood ||
        statistics.chances(token.word, to).count < kFewestNeighbourLinks)
      continue;
    support += (kNeighbourhood + 1 - distance) * (kNeighbourhood + 1 - std::abs(from - i));
  }
  return support;
}

// Which of several equal values of the source the target's `j` translates.
Carried source_of_equal_value(const Statistics& statistics, const SegmentPair& pair,
                              const std::vector<int>& sources, int j) {
  const std::vector<int> targets = positions_of(pair.target, pair.target.tokens[j].value_id);
  const int nth = static_cast<int>(std::ranges::find(targets, j) - targets.begin());
  const int in_order = sources[std::min(nth, length(sources) - 1)];
  const bool as_many = targets.size() == sources.size();
  if (pair.target.parts[j].kind == Kind::kPlaceholder) {
    const int numbered = argument_of(pair.source, pair.target.spelling(j));
    if (std::ranges::count(sources, numbered)) return {numbered, -1, j};
    return {in_order, -1, j, as_many && pair.target.spelling(j)[0] == U'%'};  // printf's order
  }
  if (!pair.aligned) return {in_order, -1, j, false};
  const auto support = [&](int i, int at) { return neighbour_support(statistics, pair, i, at); };
  const int best = *std::ranges::max_element(sources, {}, [&](int i) { return support(i, j); });
  const auto is_rival_source = [&](int i) {
    return i != best && support(i, j) >= support(best, j);
  };
  const auto is_rival_target = [&](int at) {
    return at != j && support(best, at) >= support(best, j);
  };
  if (std::ranges::none_of(sources, is_rival_source) &&
      std::ranges::none_of(targets, is_rival_target)) {
    return {best, -1, j, as_many};
  }
  const CorpusToken& token = pair.target.tokens[j];
  return {token.linked() && std::ranges::count(sources, token.first) ? token.first : in_order, -1,
          j, false};
}

}  // namespace

// An amount is carried with its unit or not at all.
void Comparison::carry_units(const Segment& query) {
  const Segment &source = pair.source, &target = pair.target;
  const auto unit_beside = [](const Segment& text, int at, auto is_wanted) {
    for (const int k : {at + 1, at - 1, at + 2}) {
      if (k < 0 || k >= text.size() || !text.parts[k].unit || !is_wanted(k)) continue;
      if (k != at + 2 || text.parts[at + 1].unit) return k;
    }
    return -1;
  };
  for (int amount = 0; amount < source.size(); ++amount) {
    if (source.parts[amount].kind != Kind::kNumber || in_query[amount] < 0) continue;
    const int stored = unit_beside(source, amount, [&](int i) { return in_query[i] < 0; });
    const int now = unit_beside(query, in_query[amount], [&](int k) { return in_source[k] < 0; });
    if (stored < 0 && now < 0) continue;
    int old = -1;
    const uint32_t value_id = source.tokens[amount].value_id;
    const std::vector<int> amounts = positions_of(target, value_id);
    if (stored >= 0 && now >= 0 && value_id && amounts.size() == 1 &&
        stored - amount == now - in_query[amount]) {
      old = unit_beside(target, amounts[0], [&](int j) {
        return target.parts[j].key == source.parts[stored].key && words[j].carried < 0;
      });
    }
    if (old < 0) {
      if (query.parts[in_query[amount]].key != source.parts[amount].key) unpair(amount);
      continue;
    }
    in_source[in_query[stored] = now] = stored;
    carried.push_back({stored, now, old});
    words[old].carried = now;
  }
}

void Comparison::carry_values(const Query& query) {
  const Segment &source = pair.source, &target = pair.target;
  const auto key_in_query = [&](int i) {
    return in_query[i] < 0 ? 0 : query.segment.parts[in_query[i]].key;
  };
  for (int j = 0; j < target.size(); ++j) {
    if (!target.tokens[j].value_id) continue;
    const std::vector<int> sources = positions_of(source, target.tokens[j].value_id);
    if (sources.empty()) continue;
    const bool end_alike = std::ranges::all_of(
        sources, [&](int i) { return key_in_query(i) == key_in_query(sources[0]); });
    if (end_alike &&
        (in_query[sources[0]] < 0 || key_in_query(sources[0]) == source.parts[sources[0]].key))
      continue;
    Carried value = sources.size() == 1 ? Carried{sources[0], -1, j}
                                        : source_of_equal_value(query.statistics, pair, sources, j);
    // A target that has the value more often than its source may have another reason for it.
    const bool repeats = positions_of(target, target.tokens[j].value_id).size() > sources.size();
    value.sure = (value.sure || end_alike) && !repeats;
    value.query = in_query[value.stored];
    if (value.query < 0 || key_in_query(value.stored) == source.parts[value.stored].key) continue;
    carried.push_back(value);
    words[j].carried = value.query;
  }
  // A changed value that no token of the target took is an ordinary difference.
  for (int i = 0; i < source.size(); ++i) {
    if (in_query[i] < 0 || key_in_query(i) == source.parts[i].key) continue;
    // A target may give once a value that its source repeats.
    const auto has_taken_it = [&](const Carried& value) {
      return value.stored == i ||
             (source.tokens[value.stored].value_id == source.tokens[i].value_id &&
              key_in_query(value.stored) == key_in_query(i));
    };
    if (std::ranges::none_of(carried, has_taken_it)) unpair(i);
  }
}

}  // namespace paramatch::learning
