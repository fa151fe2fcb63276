// Non-cryptographic 64-bit hashing. Snapshots store these values, so a change here needs a new
// snapshot version.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace paramatch {

using Hash = std::uint64_t;

// The SplitMix64 finaliser, a bijection.
inline Hash scramble(Hash x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL;
  return x ^ (x >> 31);
}

inline Hash combine(Hash seed, Hash value) {
  return scramble(seed * 0x9E3779B97F4A7C15ULL + value + 1);
}

// Quicker than `combine`, and good only in its high bits.
template <class... Numbers>
Hash hash_of_numbers(Hash first, Numbers... numbers) {
  Hash hash = first + 1;
  ((hash = (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9ULL + static_cast<Hash>(numbers)), ...);
  return hash * 0x94D049BB133111EBULL;
}

inline Hash hash_bytes(std::string_view bytes) {
  Hash hash = scramble(bytes.size() + 1);
  std::size_t at = 0;
  for (; at + 8 <= bytes.size(); at += 8) {
    Hash word;
    std::memcpy(&word, bytes.data() + at, 8);
    hash = combine(hash, word);
  }
  Hash tail = 0;
  for (; at < bytes.size(); ++at) tail = tail << 8 | static_cast<unsigned char>(bytes[at]);
  return combine(hash, tail);
}

inline std::uint32_t narrow(Hash hash) { return static_cast<std::uint32_t>(hash); }

// For a table that knows its keys by 32 bits, which are never 0. The other bits give the place.
inline std::uint32_t mark_of(Hash hash) { return narrow(hash) | 1; }
inline std::size_t place_among(Hash hash, std::size_t places) {
  return static_cast<std::size_t>((hash >> 32) * places >> 32);
}

}  // namespace paramatch
