// Which vector instructions may be run. PARAMATCH_AVX says that code for them was compiled.
#pragma once

#if defined(PARAMATCH_AVX) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace paramatch {

#if defined(PARAMATCH_AVX) && defined(_MSC_VER)
// The processor must have the feature, and the system must save these registers.
inline bool has_feature(int bit, unsigned registers) {
  int features[4], extended[4];
  __cpuid(features, 1);
  __cpuidex(extended, 7, 0);
  return (features[2] >> 27 & 1) && (_xgetbv(0) & registers) == registers &&
         (extended[1] >> bit & 1);
}
inline bool has_avx2() { return has_feature(5, 0x06); }
inline bool has_avx512() { return has_feature(16, 0xE6); }
#elif defined(PARAMATCH_AVX)
inline bool has_avx2() { return __builtin_cpu_supports("avx2"); }
inline bool has_avx512() { return __builtin_cpu_supports("avx512f"); }
#endif

}  // namespace paramatch
