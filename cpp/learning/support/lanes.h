// Floats that are worked on side by side. A compiler may not reorder sums of floats by itself.
#pragma once

#include <cstring>

namespace paramatch::learning {

#ifdef __GNUC__
using FourFloats [[gnu::vector_size(16)]] = float;
#else
struct FourFloats {
  float own[4];

  float operator[](int k) const { return own[k]; }
  FourFloats operator+(const FourFloats& b) const {
    return {own[0] + b[0], own[1] + b[1], own[2] + b[2], own[3] + b[3]};
  }
  FourFloats operator*(const FourFloats& b) const {
    return {own[0] * b[0], own[1] * b[1], own[2] * b[2], own[3] * b[3]};
  }
};
#endif

constexpr int kLanes = 8;

struct Lanes {
  FourFloats low{}, high{};

  static Lanes all(float value) {
    const FourFloats four{value, value, value, value};
    return {four, four};
  }
  static Lanes at(const float* first) {
    Lanes lanes;
    std::memcpy(&lanes.low, first, sizeof low), std::memcpy(&lanes.high, first + 4, sizeof high);
    return lanes;
  }
  void store(float* first) const {
    std::memcpy(first, &low, sizeof low), std::memcpy(first + 4, &high, sizeof high);
  }

  Lanes operator+(const Lanes& other) const { return {low + other.low, high + other.high}; }
  Lanes operator*(const Lanes& other) const { return {low * other.low, high * other.high}; }
  Lanes operator*(float factor) const { return *this * all(factor); }
  float sum() const {
    const FourFloats both = low + high;
    return (both[0] + both[1]) + (both[2] + both[3]);
  }
};

}  // namespace paramatch::learning
