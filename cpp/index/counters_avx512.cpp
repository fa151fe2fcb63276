#include <immintrin.h>

#include "index/counters_impl.h"

namespace paramatch {
namespace {

// A block's plane is one register, so all of its counts stay in registers.
struct Avx512 {
  using Type = __m512i;
  static constexpr std::size_t kWords = 8;

  static Type load(const Bits* p) { return _mm512_loadu_si512(p); }
  static void prefetch(const void* p) { _mm_prefetch(static_cast<const char*>(p), _MM_HINT_T0); }
  static void store(Bits* p, Type a) { _mm512_storeu_si512(p, a); }
  static Type fill(Bits word) { return _mm512_set1_epi64(static_cast<long long>(word)); }
  static Type sum(Type a, Type b) { return _mm512_add_epi64(a, b); }
  static Type both(Type a, Type b) { return _mm512_and_si512(a, b); }
  static Type either(Type a, Type b) { return _mm512_or_si512(a, b); }
  static Type larger(Type a, Type b) { return either(a, b); }
  static Type differ(Type a, Type b) { return _mm512_xor_si512(a, b); }
  // The numbers are truth tables.
  static Type without(Type a, Type b) { return _mm512_ternarylogic_epi64(a, b, b, 0x10); }
  static Type parity(Type a, Type b, Type c) { return _mm512_ternarylogic_epi64(a, b, c, 0x96); }
  static Type majority(Type a, Type b, Type c) { return _mm512_ternarylogic_epi64(a, b, c, 0xE8); }
  static bool any(Type a) { return _mm512_test_epi64_mask(a, a) != 0; }
  // GCC 12 warns of the forms without a mask.
  template <int kBits>
  static Type left(Type a) {
    return _mm512_maskz_slli_epi64(0xFF, a, kBits);
  }
  template <int kBits>
  static Type right(Type a) {
    return _mm512_maskz_srli_epi64(0xFF, a, kBits);
  }
};

}  // namespace

extern const CounterOps kAvx512Ops;
constinit const CounterOps kAvx512Ops{"avx512", count_blocks<Avx512>};

}  // namespace paramatch
