#include "wire/text_file.h"

#include <vector>

#include <gtest/gtest.h>

namespace stonecutter::wire {
namespace {

TEST(TextFile, IsCutBetweenCharacters) {
  std::vector<std::size_t> places;
  for (std::size_t most = 0; most <= 8; ++most) places.push_back(character_boundary("aé🐦", most));
  EXPECT_EQ(places, (std::vector<std::size_t>{0, 1, 1, 3, 3, 3, 3, 7, 7}));
  EXPECT_EQ(character_boundary("", 5), 0U);
  EXPECT_EQ(character_boundary("\x80\x80\x80", 2), 0U);
}

}  // namespace
}  // namespace stonecutter::wire
