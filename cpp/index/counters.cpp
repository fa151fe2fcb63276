#include <stdexcept>

#include "index/counters_impl.h"
#include "support/prefetch.h"

#if defined(PARAMATCH_AVX2) && defined(_MSC_VER)
#include <intrin.h>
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
