#include "sequences.h"

#include <numeric>

#include "support/hash.h"

namespace paramatch::learning {
namespace {

// Hyyrö 2003, with the paper's names. The pattern has from 1 to 64 items.
int bit_parallel(const uint32_t* pattern, int m, const uint32_t* text, int n) {
  uint8_t slots[256] = {};  // one more than the item's first position in the pattern
  uint64_t PM[65];
  PM[0] = 0;
  const auto slot_of = [&](uint32_t item) -> uint8_t& {
    auto at = static_cast<uint8_t>(item * 0x9E3779B1U >> 24);
    while (slots[at] && pattern[slots[at] - 1] != item) ++at;
    return slots[at];
  };
  for (int i = 0; i < m; ++i) {
    uint8_t& slot = slot_of(pattern[i]);
    if (!slot) PM[slot = static_cast<uint8_t>(i + 1)] = 0;
    PM[slot] |= uint64_t{1} << i;
  }
  uint64_t VP = ~uint64_t{0}, VN = 0;
  int distance = m;
  for (int j = 0; j < n; ++j) {
    const uint64_t X = PM[slot_of(text[j])];
    const uint64_t D0 = (((X & VP) + VP) ^ VP) | X | VN;
    const uint64_t HP = VN | ~(D0 | VP), HN = D0 & VP;
    distance += static_cast<int>(HP >> (m - 1) & 1) - static_cast<int>(HN >> (m - 1) & 1);
    VP = HN << 1 | ~(D0 | HP << 1 | 1);
    VN = D0 & (HP << 1 | 1);
  }
  return distance;
}

int row_by_row(const uint32_t* a, int m, const uint32_t* b, int n) {
  std::vector<int> row(m + 1);
  std::iota(row.begin(), row.end(), 0);
  for (int j = 0; j < n; ++j) {
    int diagonal = row[0]++;
    for (int i = 0; i < m; ++i) {
      const int cost = std::min({row[i] + 1, row[i + 1] + 1, diagonal + (a[i] != b[j])});
      diagonal = row[i + 1];
      row[i + 1] = cost;
    }
  }
  return row[m];
}

}  // namespace

Sequence whole_words(Sequence parts) {
  size_t kept = 0;
  for (const uint32_t part : parts) {
    if (kept && parts[kept - 1] & kJoins) {
      parts[kept - 1] = (narrow(combine(parts[kept - 1], part)) & ~kJoins) | (part & kJoins);
    } else {
      parts[kept++] = part;
    }
  }
  parts.resize(kept);
  return parts;
}

int edit_distance(const Sequence& a, const Sequence& b) {
  if (a.size() > b.size()) return edit_distance(b, a);
  const uint32_t *shorter = a.data(), *longer = b.data();
  int m = length(a), n = length(b);
  while (m && *shorter == *longer) ++shorter, ++longer, --m, --n;
  while (m && shorter[m - 1] == longer[n - 1]) --m, --n;
  if (m == 0) return n;
  return m <= 64 ? bit_parallel(shorter, m, longer, n) : row_by_row(shorter, m, longer, n);
}

}  // namespace paramatch::learning
