#include <stdexcept>

#include "index/counters_impl.h"
#include "support/prefetch.h"

#if defined(PARAMATCH_AVX2) && defined(_MSC_VER)
#include <intrin.h>
#endif

// Every 64-bit ARM processor has it, so it needs no file of its own and no test at run time.
#if defined(__aarch64__) || defined(_M_ARM64)
#define PARAMATCH_NEON
#include <arm_neon.h>
#endif

namespace paramatch {
namespace {

struct Portable {
  using Type = Bits;
  static constexpr std::size_t kWords = 1;

  static Type load(const Bits* p) { return *p; }
  static void prefetch(const Bits* p) { paramatch::prefetch(p); }
  static void store(Bits* p, Type a) { *p = a; }
  static Type fill(Bits word) { return word; }
  static Type both(Type a, Type b) { return a & b; }
  static Type either(Type a, Type b) { return a | b; }
  static Type differ(Type a, Type b) { return a ^ b; }
  static Type parity(Type a, Type b, Type c) { return a ^ b ^ c; }
  static Type majority(Type a, Type b, Type c) { return (b & c) | (a & (b ^ c)); }
  static bool any(Type a) { return a != 0; }
};

constexpr CounterOps kPortableOps{"portable", Counting<Portable>::add_rows};

#ifdef PARAMATCH_NEON
struct Neon {
  using Type = uint64x2_t;
  static constexpr std::size_t kWords = 2;

  static Type load(const Bits* p) { return vld1q_u64(p); }
  static void prefetch(const Bits* p) { paramatch::prefetch(p); }
  static void store(Bits* p, Type a) { vst1q_u64(p, a); }
  static Type fill(Bits word) { return vdupq_n_u64(word); }
  static Type both(Type a, Type b) { return vandq_u64(a, b); }
  static Type either(Type a, Type b) { return vorrq_u64(a, b); }
  static Type differ(Type a, Type b) { return veorq_u64(a, b); }
  static Type parity(Type a, Type b, Type c) { return differ(a, differ(b, c)); }
  // Where b and c differ, a decides.
  static Type majority(Type a, Type b, Type c) { return vbslq_u64(differ(b, c), a, b); }
  static bool any(Type a) { return vmaxvq_u32(vreinterpretq_u32_u64(a)) != 0; }
};

constexpr CounterOps kNeonOps{"neon", Counting<Neon>::add_rows};
#endif

#ifdef PARAMATCH_AVX2
bool has_avx2() {
#ifdef _MSC_VER
  int features[4], extended[4];
  __cpuid(features, 1);
  __cpuidex(extended, 7, 0);
  bool system_saves_ymm = (features[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6;
  return system_saves_ymm && (extended[1] >> 5 & 1);
#else
  return __builtin_cpu_supports("avx2");
#endif
}
#endif

}  // namespace

#ifdef PARAMATCH_AVX2
extern const CounterOps kAvx2Ops;
#endif

const std::vector<const CounterOps*>& available_counter_ops() {
  static const auto available = [] {
    std::vector<const CounterOps*> found{&kPortableOps};
#ifdef PARAMATCH_AVX2
    if (has_avx2()) found.push_back(&kAvx2Ops);
#endif
#ifdef PARAMATCH_NEON
    found.push_back(&kNeonOps);
#endif
    return found;
  }();
  return available;
}

const CounterOps& counter_ops(const std::string& name) {
  if (name.empty()) return *available_counter_ops().back();
  for (const CounterOps* ops : available_counter_ops()) {
    if (name == ops->name) return *ops;
  }
  throw std::invalid_argument("this processor cannot count with " + name);
}

}  // namespace paramatch
