#include "learning/support/packed_numbers.h"

#include <gtest/gtest.h>

#include <random>

namespace paramatch::learning {
namespace {

TEST(PackedNumbers, ReadAndAreSearchedAsAPlainListIs) {
  std::mt19937 random(1);
  for (int bits = 0; bits <= 32; ++bits) {
    std::vector<uint32_t> plain(bits * 3);
    for (uint32_t& number : plain) number = narrow(uint64_t{narrow(random())} >> (32 - bits));
    const auto key_of = [](uint32_t number) { return number % 7; };
    std::ranges::sort(plain, {}, key_of);
    const PackedNumbers packed(plain);
    ASSERT_EQ(packed.size(), plain.size());
    for (size_t k = 0; k < plain.size(); ++k) EXPECT_EQ(packed[k], plain[k]);
    const Span among{narrow(plain.size() / 5), narrow(plain.size())};
    for (uint32_t key = 0; key <= 7; ++key) {
      const auto count = [&](auto test) {
        return among.begin + narrow(std::count_if(plain.begin() + among.begin, plain.end(), test));
      };
      const Span expected{count([&](uint32_t number) { return key_of(number) < key; }),
                          count([&](uint32_t number) { return key_of(number) <= key; })};
      EXPECT_EQ(packed.equal_range(among, key, key_of), expected);
    }
  }
}

}  // namespace
}  // namespace paramatch::learning
