// The specification: similarity as docs/scores.md defines it, with no regard for speed.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace naive {

using Words = std::vector<std::string>;

struct Rule {
  Words stored, query;
};

inline bool stands_at(const Words& phrase, const Words& text, int at) {
  return at >= 0 && at + phrase.size() <= text.size() &&
         std::equal(phrase.begin(), phrase.end(), text.begin() + at);
}

// The lengths of the common prefix and suffix that are stripped.
inline std::pair<int, int> context_of(Rule rule) {
  int prefix = 0, suffix = 0;
  auto &a = rule.stored, &b = rule.query;
  for (; !a.empty() && !b.empty() && a.front() == b.front(); ++prefix) {
    a.erase(a.begin()), b.erase(b.begin());
  }
  for (; !a.empty() && !b.empty() && a.back() == b.back(); ++suffix) a.pop_back(), b.pop_back();
  if (a.empty() || b.empty()) --(suffix > 0 ? suffix : prefix);
  return {prefix, suffix};
}

// Keeps the least distance for every length that the rewritten segment can have.
inline double similarity(const Words& stored, const Words& query, const std::vector<Rule>& rules) {
  const int m = int(stored.size()), n = int(query.size());
  std::vector<std::vector<std::map<int, int>>> cells(m + 1, std::vector<std::map<int, int>>(n + 1));
  std::vector<std::pair<int, int>> contexts;
  for (const Rule& rule : rules) contexts.push_back(context_of(rule));
  cells[0][0][0] = 0;
  for (int j = 0; j <= m; ++j) {
    for (int i = 0; i <= n; ++i) {
      auto move = [&](int stored_words, int query_words, int length, int cost) {
        for (auto [before, distance] : cells[j][i]) {
          auto& next = cells[j + stored_words][i + query_words];
          int& best = next.try_emplace(before + length, distance + cost).first->second;
          best = std::min(best, distance + cost);
        }
      };
      if (j < m) move(1, 0, 1, 1);
      if (i < n) move(0, 1, 0, 1);
      if (j < m && i < n) move(1, 1, 1, stored[j] != query[i]);
      for (std::size_t r = 0; r < rules.size(); ++r) {
        const auto& [from, to] = rules[r];
        auto [prefix, suffix] = contexts[r];
        if (from == to || !stands_at(from, stored, j - prefix)) continue;
        if (!stands_at(to, query, i - prefix)) continue;
        int words = int(to.size()) - prefix - suffix;
        move(int(from.size()) - prefix - suffix, words, words, 0);
      }
    }
  }
  double best = 0;
  for (auto [length, distance] : cells[m][n]) {
    int longer = std::max(length, n);
    best = std::max(best, longer == 0 ? 1.0 : double(longer - distance) / longer);
  }
  return best;
}

}  // namespace naive
