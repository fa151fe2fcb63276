#include "learning/paraphrases/pivot.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "learning/paraphrases/objections.h"

namespace paramatch::learning {
namespace {

constexpr size_t kMostSharers = 24;  // of one translation
constexpr float kLeastUseChance = 0.02F;
// Examples of each wording with a shared translation. A word in common is evidence too.
constexpr uint32_t kFewestShared = 3, kFewestSharedInContext = 2;
constexpr float kStrengthOfOpenEdge =
    0.02F;  // more is asked for each edge that the two lack in common

// A wording, and one of its translations.
struct Use {
  Hash translation;
  float chance;
  uint32_t count, wording, unit;
};

struct Overlap {
  float sum = 0, largest = 0;
  uint32_t units[2] = {};   // that have the most shared translation
  uint32_t counts[2] = {};  // of each wording's examples with a shared translation
};

void add_uses(const Wordings& wordings, uint32_t index, std::vector<Use>& out) {
  const std::vector<Occurrence> all = wordings.occurrences(wordings.all()[index]);
  std::vector<Use> own;
  for (const Occurrence& one : all) {
    if (!one.translation) continue;
    auto use = std::ranges::find(own, one.translation, &Use::translation);
    if (use == own.end()) use = own.insert(use, {one.translation, 0, 0, index, one.unit});
    use->chance += 1 / static_cast<float>(all.size() + 1);
    ++use->count;
  }
  std::ranges::copy_if(own, std::back_inserter(out),
                       [](const Use& use) { return use.chance >= kLeastUseChance; });
}

// By translation, its commonest wording first.
std::vector<Use> all_uses(const Wordings& wordings, const Workers& workers) {
  std::vector<std::vector<Use>> found(workers.threads);
  workers.each("finding paraphrases", wordings.all().size(), 0, 1, [&](size_t index, int thread) {
    add_uses(wordings, static_cast<uint32_t>(index), found[thread]);
  });
  std::vector<Use> all;
  for (const std::vector<Use>& part : found) all.insert(all.end(), part.begin(), part.end());
  std::ranges::sort(all, {}, [&](const Use& use) {
    const float count = use.chance * static_cast<float>(wordings.all()[use.wording].found.size());
    return std::tuple(use.translation, -count, use.wording);
  });
  return all;
}

Table<Overlap> overlaps_of(const std::vector<Use>& uses) {
  Table<Overlap> overlaps;
  for (size_t first = 0, at = 0; at < uses.size(); ++at) {
    if (uses[at].translation != uses[first].translation) first = at;
    for (size_t other = first; other < at && at < first + kMostSharers; ++other) {
      const auto [a, b] = std::minmax(
          uses[other], uses[at], [](const Use& x, const Use& y) { return x.wording < y.wording; });
      if (a.unit == b.unit && a.count == 1) continue;
      Overlap& overlap = overlaps[pair_key(a.wording, b.wording)];
      const float shared = std::min(a.chance, b.chance);
      overlap.sum += shared;
      overlap.counts[0] += a.count;
      overlap.counts[1] += b.count;
      if (shared <= overlap.largest) continue;
      overlap.largest = shared;
      overlap.units[0] = a.unit;
      overlap.units[1] = b.unit;
    }
  }
  return overlaps;
}

// A hash of the pair without some words at its start and end, the same either way round.
Hash trimmed(const Wording& a, const Wording& b, int start, int end) {
  const auto part = [&](const Wording& one) {
    return std::accumulate(one.words.begin() + start, one.words.begin() + one.size - end, Hash{0},
                           combine);
  };
  return part(a) + part(b);
}

bool extends_another(const Wording& a, const Wording& b, const Table<char>& known) {
  const int shorter = std::min(a.size, b.size);
  for (int start = 0; start < shorter; ++start) {
    for (int end = 0; start + end < shorter; ++end) {
      if (start + end > 0 && known.get(trimmed(a, b, start, end))) return true;
      if (a.words[a.size - 1 - end] != b.words[b.size - 1 - end]) break;
    }
    if (a.words[start] != b.words[start]) break;
  }
  return false;
}

}  // namespace

std::vector<Pivoted> pivot(const Statistics& statistics, float least_strength,
                           const Workers& workers) {
  const Wordings wordings(statistics);
  const Table<Overlap> overlaps = overlaps_of(all_uses(wordings, workers));
  const auto first = [&](uint64_t key) -> const Wording& { return wordings.all()[key >> 32]; };
  const auto second = [&](uint64_t key) -> const Wording& { return wordings.all()[narrow(key)]; };
  Objections objections(wordings);
  std::vector<uint64_t> keys = overlaps.keys();
  std::erase_if(keys, [&](uint64_t key) {
    const Overlap& overlap = overlaps.get(key);
    const Wording &a = first(key), &b = second(key);
    const int shared_edges =
        (a.words[0] == b.words[0]) + (a.words[a.size - 1] == b.words[b.size - 1]);
    if (overlap.sum < least_strength + kStrengthOfOpenEdge * (2 - shared_edges)) return true;
    if (std::min(overlap.counts[0], overlap.counts[1]) <
        (shared_edges ? kFewestSharedInContext : kFewestShared))
      return true;
    return objections.to(a, b, overlap.sum) != Objection::kNone;
  });
  Table<char> known;
  for (const uint64_t key : keys) known[trimmed(first(key), second(key), 0, 0)] = true;
  std::vector<Pivoted> pairs;
  for (const uint64_t key : keys) {
    if (extends_another(first(key), second(key), known)) continue;
    const Overlap& overlap = overlaps.get(key);
    const std::vector<int64_t>& ids = statistics.bitext->ids;
    pairs.push_back({wordings.spelling(first(key)),
                     wordings.spelling(second(key)),
                     overlap.sum,
                     {ids[overlap.units[0]], ids[overlap.units[1]]}});
  }
  std::ranges::stable_sort(pairs, std::greater<>(), &Pivoted::strength);
  return pairs;
}

}  // namespace paramatch::learning
