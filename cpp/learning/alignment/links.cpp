#include "learning/alignment/links.h"

#include <algorithm>

namespace paramatch::learning {
namespace {

constexpr int kFarthestFromCause = 6;  // target words, from the rest of the cause's translation

// The links chosen so far, and the words that they use.
class LinkGrid {
 public:
  LinkGrid(int rows, int columns) : columns_(columns) {
    std::fill_n(grid_, (rows + 2) * (columns + 2), false);
    links.reserve(rows + columns);
  }

  void add(int i, int j) {
    links.emplace_back(i, j);
    grid_[token(i, j)] = used[0][i] = used[1][j] = true;
  }
  bool has(int i, int j) const { return grid_[token(i, j)]; }
  bool touches(int i, int j) const {
    int near = 0;
    for (int row = i - 1; row <= i + 1; ++row)
      near += grid_[token(row, j - 1)] + grid_[token(row, j)] + grid_[token(row, j + 1)];
    return near > 0;
  }

  Links links;
  bool used[2][kMaxAlignedTokens] = {};

 private:
  int token(int i, int j) const { return (i + 1) * (columns_ + 2) + j + 1; }

  int columns_;
  bool grid_[(kMaxAlignedTokens + 2) * (kMaxAlignedTokens + 2)];
};

Links symmetrised(const PairAligner& pair, Sentence source, Sentence target) {
  LinkGrid chosen(source.size, target.size);
  const auto agreement = [&](const std::pair<int, int>& link) {
    return pair.posterior(0, link.first, link.second) + pair.posterior(1, link.second, link.first);
  };
  const auto strongest_first = [&](Links& links) {
    std::stable_sort(links.begin(), links.end(),
                     [&](const auto& a, const auto& b) { return agreement(a) > agreement(b); });
  };
  const auto add_if_free = [&](const Links& links) {
    for (const auto& [i, j] : links) {
      if (!chosen.used[0][i] && !chosen.used[1][j]) chosen.add(i, j);
    }
  };

  Links same_values, proposed;
  proposed.reserve(source.size + target.size);
  int forward[kMaxAlignedTokens];
  for (int j = 0; j < target.size; ++j) forward[j] = target[j].value_id ? -1 : pair.best(1, j);
  for (int i = 0; i < source.size; ++i) {
    if (source[i].value_id) {
      for (int j = 0; j < target.size; ++j) {
        if (target[j].value_id == source[i].value_id) same_values.emplace_back(i, j);
      }
    } else if (const int j = pair.best(0, i); j >= 0 && forward[j] == i) {
      chosen.add(i, j);
    } else if (j >= 0 && !target[j].value_id) {
      proposed.emplace_back(i, j);
    }
  }
  strongest_first(same_values);
  add_if_free(same_values);
  for (const auto& [i, j] : same_values) {
    if (!chosen.used[1][j]) chosen.add(i, j);
  }
  for (int j = 0; j < target.size; ++j) {
    // One that both directions have is chosen already.
    if (forward[j] >= 0 && !source[forward[j]].value_id && !chosen.has(forward[j], j))
      proposed.emplace_back(forward[j], j);
  }
  strongest_first(proposed);
  for (size_t before = 0; before != chosen.links.size();) {
    before = chosen.links.size();
    for (const auto& [i, j] : proposed) {
      if (!(chosen.used[0][i] && chosen.used[1][j]) && chosen.touches(i, j)) chosen.add(i, j);
    }
  }
  add_if_free(proposed);
  return std::move(chosen.links);
}

// The source word that the target's word `j` should be linked to instead, or -1.
int cause_of(int j, const Links& links, const PairAligner& pair, const LexicalModel& lexicon,
             int source_size) {
  const Associations& associations = lexicon.associations;
  const WordId stem = pair.stem(kTarget, j);
  if (associations.cause_of(stem) == kBoundary) return -1;
  for (const auto& [i, to] : links) {
    if (to != j) continue;
    const WordId partner = pair.stem(kSource, i);
    // A rarer word explains its only translation, and no second one: "prevent" is not "n'empêche".
    const bool explains = associations.is_counted(partner)
                              ? associations.go_together(partner, stem)
                              : std::ranges::count(links, i, &Links::value_type::first) == 1;
    if (explains) return -1;
  }
  int cause = -1, nearest = kFarthestFromCause + 1;
  for (int i = 0; i < source_size; ++i) {
    if (!associations.is_cause(pair.stem(kSource, i), stem)) continue;
    int distance = INT32_MAX;
    bool has_one = false;
    for (const auto& [from, to] : links) {
      has_one |= from == i && pair.stem(kTarget, to) == stem;
      // Its neighbours place a word that has no link yet.
      if (std::abs(from - i) <= 1)
        distance = std::min(distance, std::abs(to - j) + 2 * std::abs(from - i));
    }
    if (!has_one && distance < nearest) cause = i, nearest = distance;
  }
  return cause;
}

}  // namespace

Links links_of(const PairAligner& pair, const LexicalModel& lexicon, Sentence source,
               Sentence target) {
  Links links = symmetrised(pair, source, target);
  for (int j = 0; j < target.size; ++j) {
    const int cause = cause_of(j, links, pair, lexicon, source.size);
    if (cause < 0) continue;
    std::erase_if(links, [&](const auto& link) { return link.second == j; });
    links.emplace_back(cause, j);
  }
  return links;
}

}  // namespace paramatch::learning
