#pragma once

namespace paramatch {

// A hint that the cache line will be read soon. The address need not be valid.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  __asm__ volatile("");  // or GCC finds that its callers have no effect, and drops their calls
#endif
}

}  // namespace paramatch
