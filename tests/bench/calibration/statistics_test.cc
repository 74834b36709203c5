#include "bench/calibration/statistics.h"

#include <gtest/gtest.h>

namespace stonecutter::bench {
namespace {

TEST(Statistics, SpearmanComparesOrdersAndSharesTiedRanks) {
  EXPECT_DOUBLE_EQ(spearman({1, 2, 3, 4}, {1, 10, 100, 1'000}), 1);
  EXPECT_DOUBLE_EQ(spearman({1, 2, 3, 4}, {9, 5, 2, 1}), -1);
  EXPECT_DOUBLE_EQ(spearman({1, 2, 3, 4, 5}, {2, 1, 4, 3, 5}), 0.8);
  EXPECT_EQ(ranks({7, 3, 7, 9}), (Values{2.5, 1, 2.5, 4}));
  EXPECT_EQ(median({4, 1, 9, 2}), 3);
}

}  // namespace
}  // namespace stonecutter::bench
