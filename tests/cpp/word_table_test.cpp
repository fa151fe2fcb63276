#include "distance/word_table.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

namespace paramatch {
namespace {

TEST(WordTable, IsLentAgainButNeverTwiceAtOnce) {
  const std::uint16_t* first = WordTable(100).data();
  const WordTable again(50), other(50);
  EXPECT_EQ(again.data(), first);
  EXPECT_NE(other.data(), first);
}

TEST(WordTable, IsNotLentAgainIfItsUserFailed) {
  const auto fail = [] {
    WordTable table(100);
    table[7] = 1;
    throw std::length_error("too many words");
  };
  EXPECT_THROW(fail(), std::length_error);
  const WordTable next(100);
  EXPECT_EQ(std::count(next.data(), next.data() + 100, 0), 100);
}

}  // namespace
}  // namespace paramatch
