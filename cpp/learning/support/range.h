// Positions within a segment are plain ints.
#pragma once

#include <compare>

namespace paramatch::learning {

template <class Container>
int length(const Container& container) {
  return static_cast<int>(container.size());
}

// Half-open, in tokens or in characters.
struct Range {
  int begin = 0, end = 0;

  int size() const { return end - begin; }
  bool contains(int at) const { return at >= begin && at < end; }
  bool overlaps(Range other) const { return begin < other.end && other.begin < end; }
  // They overlap, or one is a place within the other or at its edge.
  bool touches(Range other) const {
    return size() && other.size() ? overlaps(other) : begin <= other.end && other.begin <= end;
  }
  // A place comes before a stretch that starts there.
  auto operator<=>(const Range&) const = default;
};

// Whether a place lies between two of its stretch that pass a test.
template <class Test>
bool is_inside(Range stretch, int at, Test test) {
  bool sides[2] = {};
  for (int k = stretch.begin; k < stretch.end; ++k) sides[k > at] |= k != at && test(k);
  return sides[0] && sides[1];
}

}  // namespace paramatch::learning
