#pragma once

#include <cstddef>
#include <cstdint>

namespace paramatch {

// A hint that the cache line will be read soon. The address need not be valid.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  __asm__ volatile("");  // or GCC finds that its callers have no effect, and drops their calls
#endif
}

// The same for an item that may lie past the end of its array.
template <class T>
void prefetch(const T* first, std::size_t ahead) {
  prefetch(
      reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(first) + ahead * sizeof(T)));
}

}  // namespace paramatch
