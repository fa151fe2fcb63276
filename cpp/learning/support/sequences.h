// Comparing sequences of tokens.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "learning/support/range.h"

namespace paramatch::learning {

using Sequence = std::vector<uint32_t>;

// Marks an item that makes one word with the next.
constexpr uint32_t kJoins = 1U << 30;

Sequence whole_words(Sequence parts);

// The heaviest common subsequence, as the position in b of each item of a, or -1.
// weight(i, j) is 0 for items that do not pair. Runs are preferred to scattered items.
template <class Weight>
std::vector<int> pair_up(int a_size, int b_size, Weight weight) {
  const int stride = b_size + 1;
  std::vector<int> gains((a_size + 1) * stride), best(gains.size());
  for (int i = a_size - 1; i >= 0; --i) {
    for (int j = b_size - 1; j >= 0; --j) {
      const int at = i * stride + j;
      best[at] = std::max(best[at + 1], best[at + stride]);
      if (const int own = weight(i, j)) {
        const bool followed = gains[at + stride + 1] || (i + 1 == a_size && j + 1 == b_size);
        const bool preceded = i && j ? weight(i - 1, j - 1) > 0 : i == j;
        gains[at] = 4 * own + followed + preceded;
        best[at] = std::max(best[at], gains[at] + best[at + stride + 1]);
      }
    }
  }
  std::vector<int> partners(a_size, -1);
  for (int i = 0, j = 0; i < a_size && j < b_size;) {
    const int at = i * stride + j;
    if (gains[at] && best[at] == gains[at] + best[at + stride + 1]) {
      partners[i++] = j++;
    } else if (best[at] == best[at + stride]) {
      ++i;
    } else {
      ++j;
    }
  }
  return partners;
}

}  // namespace paramatch::learning
