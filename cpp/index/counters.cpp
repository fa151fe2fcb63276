#include <stdexcept>

#include "index/counters_impl.h"
#include "support/prefetch.h"
#include "support/processor.h"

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
  static void prefetch(const void* p) { paramatch::prefetch(p); }
  static void store(Bits* p, Type a) { *p = a; }
  static Type fill(Bits word) { return word; }
  static Type sum(Type a, Type b) { return a + b; }
  static Type both(Type a, Type b) { return a & b; }
  static Type either(Type a, Type b) { return a | b; }
  static Type larger(Type a, Type b) { return either(a, b); }
  static Type without(Type a, Type b) { return a & ~b; }
  static Type differ(Type a, Type b) { return a ^ b; }
  static Type parity(Type a, Type b, Type c) { return a ^ b ^ c; }
  static Type majority(Type a, Type b, Type c) { return (b & c) | (a & (b ^ c)); }
  static bool any(Type a) { return a != 0; }
  template <int kBits>
  static Type left(Type a) {
    return a << kBits;
  }
  template <int kBits>
  static Type right(Type a) {
    return a >> kBits;
  }
};

constexpr CounterOps kPortableOps{"portable", count_blocks<Portable>};

#ifdef PARAMATCH_NEON
struct Neon {
  using Type = uint64x2_t;
  static constexpr std::size_t kWords = 2;

  static Type load(const Bits* p) { return vld1q_u64(p); }
  static void prefetch(const void* p) { paramatch::prefetch(p); }
  static void store(Bits* p, Type a) { vst1q_u64(p, a); }
  static Type fill(Bits word) { return vdupq_n_u64(word); }
  static Type sum(Type a, Type b) { return vaddq_u64(a, b); }
  static Type both(Type a, Type b) { return vandq_u64(a, b); }
  static Type either(Type a, Type b) { return vorrq_u64(a, b); }
  static Type larger(Type a, Type b) {
    return vreinterpretq_u64_u8(vmaxq_u8(vreinterpretq_u8_u64(a), vreinterpretq_u8_u64(b)));
  }
  static Type without(Type a, Type b) { return vbicq_u64(a, b); }
  static Type differ(Type a, Type b) { return veorq_u64(a, b); }
  static Type parity(Type a, Type b, Type c) { return differ(a, differ(b, c)); }
  // Where b and c differ, a decides.
  static Type majority(Type a, Type b, Type c) { return vbslq_u64(differ(b, c), a, b); }
  static bool any(Type a) { return vmaxvq_u32(vreinterpretq_u32_u64(a)) != 0; }
  template <int kBits>
  static Type left(Type a) {
    return vshlq_n_u64(a, kBits);
  }
  template <int kBits>
  static Type right(Type a) {
    return vshrq_n_u64(a, kBits);
  }
};

constexpr CounterOps kNeonOps{"neon", count_blocks<Neon>};
#endif

}  // namespace

#ifdef PARAMATCH_AVX
extern const CounterOps kAvx2Ops, kAvx512Ops;
#endif

const std::vector<const CounterOps*>& available_counter_ops() {
  static const auto available = [] {
    std::vector<const CounterOps*> found{&kPortableOps};
#ifdef PARAMATCH_AVX
    if (has_avx2()) found.push_back(&kAvx2Ops);
    if (has_avx512()) found.push_back(&kAvx512Ops);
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
