// Floats that are worked on side by side. A compiler may not reorder sums of floats by itself.
#pragma once

#include <cstring>

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace paramatch::learning {

constexpr int kLanes = 8;

// Rows are padded to whole groups of lanes, so that every loop runs on vectors.
static constexpr int in_lanes(int size) { return (size + kLanes - 1) / kLanes * kLanes; }

#ifdef __AVX2__
// Under another name, so that the linker never takes this for the one below.
inline namespace avx2 {

struct Lanes {
  __m256 eight{};

  static Lanes all(float value) { return {_mm256_set1_ps(value)}; }
  static Lanes at(const float* first) { return {_mm256_loadu_ps(first)}; }
  void store(float* first) const { _mm256_storeu_ps(first, eight); }

  Lanes operator+(const Lanes& other) const { return {_mm256_add_ps(eight, other.eight)}; }
  Lanes operator*(const Lanes& other) const { return {_mm256_mul_ps(eight, other.eight)}; }
  Lanes operator*(float factor) const { return *this * all(factor); }
  float sum() const {
    const __m128 both = _mm_add_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps(eight, 1));
    const __m128 pairs = _mm_add_ps(both, _mm_movehdup_ps(both));
    return _mm_cvtss_f32(_mm_add_ss(pairs, _mm_movehl_ps(pairs, pairs)));
  }
};

}  // namespace avx2
#else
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
#endif

}  // namespace paramatch::learning
