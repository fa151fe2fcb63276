// The body of CounterOps, for any `Vector`. Each file that includes this is compiled for its own
// processor, so nothing here may have external linkage or use inline library code.
#pragma once

#include "index/counters.h"

namespace paramatch {
namespace {

template <class Vector>
struct Counting {
  using V = typename Vector::Type;

  // A carry-save adder: sum += a + b, returning the carries.
  static V add(V& sum, V a, V b) {
    V carry = Vector::majority(sum, a, b);
    sum = Vector::parity(sum, a, b);
    return carry;
  }

  // Harley and Seal's tree of adders, then a ripple through the higher planes.
  static void add_rows(const Bits* const* rows, std::size_t first, std::size_t words, Bits* planes,
                       std::size_t plane_count) {
    const Bits* r[kRowGroup];
    for (std::size_t k = 0; k < kRowGroup; ++k) r[k] = rows[k] + first;
    for (std::size_t w = 0; w < words; w += Vector::kWords) {
      Bits* plane = planes + w;
      V ones = Vector::load(plane), twos = Vector::load(plane + kChunkWords),
        fours = Vector::load(plane + 2 * kChunkWords);
      auto add_four = [&](std::size_t k) {
        V a = add(ones, Vector::load(r[k] + w), Vector::load(r[k + 1] + w));
        V b = add(ones, Vector::load(r[k + 2] + w), Vector::load(r[k + 3] + w));
        return add(twos, a, b);
      };
      V a = add_four(0), b = add_four(4), carry = add(fours, a, b);
      Vector::store(plane, ones);
      Vector::store(plane + kChunkWords, twos);
      Vector::store(plane + 2 * kChunkWords, fours);
      for (std::size_t k = 3; k < plane_count; ++k) {
        V bits = Vector::load(plane + k * kChunkWords);
        Vector::store(plane + k * kChunkWords, Vector::differ(bits, carry));
        carry = Vector::both(bits, carry);
      }
    }
  }

  static bool keep_at_least(const Bits* planes, std::size_t plane_count, std::size_t words,
                            std::size_t need, Bits* mask) {
    V any = Vector::fill(0);
    for (std::size_t w = 0; w < words; w += Vector::kWords) {
      // The carry out of count + ~need + 1 is set where count >= need.
      V carry = Vector::fill(~Bits{0});
      for (std::size_t k = 0; k < plane_count; ++k) {
        V bits = Vector::load(planes + k * kChunkWords + w);
        carry = need >> k & 1 ? Vector::both(bits, carry) : Vector::either(bits, carry);
      }
      V kept = Vector::both(carry, Vector::load(mask + w));
      Vector::store(mask + w, kept);
      any = Vector::either(any, kept);
    }
    return Vector::any(any);
  }

  static void or_and(Bits* out, const Bits* a, const Bits* b, const Bits* c, std::size_t words) {
    for (std::size_t w = 0; w < words; w += Vector::kWords) {
      V both = Vector::both(Vector::load(b + w), Vector::load(c + w));
      Vector::store(out + w, Vector::either(Vector::load(a + w), both));
    }
  }

  static constexpr CounterOps ops(const char* name) {
    return {name, add_rows, keep_at_least, or_and};
  }
};

}  // namespace
}  // namespace paramatch
