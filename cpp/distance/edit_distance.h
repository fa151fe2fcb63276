// Levenshtein distance between two sequences of any 32-bit ids. To compare one query with many
// stored segments, Pattern is quicker.
#pragma once

#include <cstdint>
#include <span>

namespace paramatch {

int edit_distance(std::span<const std::uint32_t> a, std::span<const std::uint32_t> b);

}  // namespace paramatch
