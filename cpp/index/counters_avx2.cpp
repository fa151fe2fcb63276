#include <immintrin.h>

#include "index/counters_impl.h"

namespace paramatch {
namespace {

struct Avx2 {
  using Type = __m256i;
  static constexpr std::size_t kWords = 4;

  static Type load(const Bits* p) { return _mm256_loadu_si256(reinterpret_cast<const Type*>(p)); }
  static void prefetch(const void* p) { _mm_prefetch(static_cast<const char*>(p), _MM_HINT_T0); }
  static void store(Bits* p, Type a) { _mm256_storeu_si256(reinterpret_cast<Type*>(p), a); }
  static Type fill(Bits word) { return _mm256_set1_epi64x(static_cast<long long>(word)); }
  static Type sum(Type a, Type b) { return _mm256_add_epi64(a, b); }
  static Type larger(Type a, Type b) { return _mm256_max_epu8(a, b); }
  static Type both(Type a, Type b) { return _mm256_and_si256(a, b); }
  static Type either(Type a, Type b) { return _mm256_or_si256(a, b); }
  static Type without(Type a, Type b) { return _mm256_andnot_si256(b, a); }
  static Type differ(Type a, Type b) { return _mm256_xor_si256(a, b); }
  static Type parity(Type a, Type b, Type c) { return differ(a, differ(b, c)); }
  static Type majority(Type a, Type b, Type c) { return either(both(b, c), both(a, differ(b, c))); }
  static bool any(Type a) { return _mm256_testz_si256(a, a) == 0; }
  template <int kBits>
  static Type left(Type a) {
    return _mm256_slli_epi64(a, kBits);
  }
  template <int kBits>
  static Type right(Type a) {
    return _mm256_srli_epi64(a, kBits);
  }
};

}  // namespace

// Not `extern constexpr`, to which MSVC gives internal linkage by default.
extern const CounterOps kAvx2Ops;
constinit const CounterOps kAvx2Ops{"avx2", count_blocks<Avx2>};

}  // namespace paramatch
