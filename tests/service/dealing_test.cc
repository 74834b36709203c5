#include <map>

#include <gtest/gtest.h>

#include "service/catalogue/level_index.h"
#include "service/catalogue/stock_plan.h"
#include "service/support/cache.h"

namespace stonecutter::service {
namespace {

// Level n + 1 has the n-th difficulty.
LevelIndex shelf_of(const std::vector<int>& difficulties) {
  std::vector<LevelEntry> entries;
  entries.reserve(difficulties.size());
  for (const int difficulty : difficulties) {
    entries.push_back({static_cast<LevelNumber>(entries.size() + 1), {}, difficulty});
  }
  LevelIndex shelf;
  shelf.apply(entries);
  return shelf;
}

LevelNumber dealt(const LevelIndex& shelf, rules::Window window,
                  const std::vector<LevelNumber>& recent) {
  levels::Random random(1);
  return shelf.deal(window, recent, random).level.value_or(0);
}

TEST(LevelIndex, DealsEvenlyWithinTheWindowAndNeverOneOfTheLast500) {
  for (const int in_window : {501, 700, 1'000}) {
    std::vector<int> difficulties{99, 301};
    for (int i = 0; i < in_window; ++i) difficulties.push_back(100 + (i % 201));
    const LevelIndex shelf = shelf_of(difficulties);
    levels::Random random(2);
    std::vector<LevelNumber> recent;
    std::map<LevelNumber, int> times;
    for (int i = 0; i < 12 * in_window; ++i) {
      const LevelIndex::Deal deal = shelf.deal({100, 300}, recent, random);
      ASSERT_GT(deal.level, 2);
      ASSERT_EQ(std::ranges::count(recent, deal.level), 0);
      ASSERT_EQ(deal.running_low, in_window - std::ssize(recent) < 20);
      note_dealt(*deal.level, recent);
      ASSERT_EQ(std::ssize(recent), std::min(i + 1, 500));
      ++times[*deal.level];
    }
    EXPECT_EQ(times.size(), in_window);
  }
}

TEST(LevelIndex, WidensByUpTo100ThenRepeatsTheOneSeenLongestAgo) {
  const LevelIndex shelf = shelf_of({450, 500, 540, 600, 601});
  EXPECT_EQ(dealt(shelf, {400, 500}, {1}), 2);
  EXPECT_EQ(dealt(shelf, {400, 500}, {2, 1}), 3);
  EXPECT_EQ(dealt(shelf, {400, 500}, {2, 1, 3}), 4);
  EXPECT_EQ(dealt(shelf, {400, 500}, {2, 1, 3, 4}), 2);
}

TEST(LevelIndex, DealsTheNearestWhenTheWindowIsEmpty) {
  const LevelIndex shelf = shelf_of({10, 100, 950, 1'000});
  EXPECT_EQ(dealt(shelf, {400, 500}, {}), 2);
  EXPECT_EQ(dealt(shelf, {500, 600}, {3}), 3);
  EXPECT_EQ(dealt(LevelIndex(), {}, {}), 0);
}

TEST(LevelIndex, RetiresAndRestores) {
  LevelIndex shelf = shelf_of({10, 1'000});
  shelf.apply({{{1, {}, 10, true}, {3, {}, 20, false}, {3, {}, 20, true}}});
  EXPECT_EQ(dealt(shelf, {0, 150}, {}), 2);
  EXPECT_EQ(shelf.stock().retired, 2);
  shelf.apply({{{1, {}, 10, false}, {2, {}, 1'000, false}}});
  EXPECT_EQ(dealt(shelf, {0, 150}, {}), 1);
  EXPECT_EQ(shelf.stock().bands.front(), 1);
  EXPECT_EQ(shelf.stock().bands.back(), 1);
}

TEST(StockPlan, GivesEveryBandAFewEasiestFirstAndThenFillsThem) {
  StockPlan plan({});
  BandCounts stock{};
  std::vector<std::size_t> order;
  while (const auto band = plan.next_band(stock)) {
    ++stock[*band];
    order.push_back(*band);
  }
  for (std::size_t i = 0; i < 3 * kBands; ++i) ASSERT_EQ(order[i], i / 3);
  EXPECT_TRUE(std::is_sorted(order.begin() + (3 * kBands), order.end()));
  EXPECT_EQ(stock[0] + stock[1] + stock[2], 1'002);
  EXPECT_EQ(std::ranges::count(stock, 200), 17);
}

TEST(StockPlan, TopsUpAWindowOnDemandButNotWithoutEnd) {
  StockPlan plan({0, 0});
  BandCounts stock{};
  EXPECT_FALSE(plan.next_band(stock));
  for (int demand = 1; demand <= 100; ++demand) {
    plan.ask_for_more({120, 450}, stock);
    plan.ask_for_more({120, 450}, stock);
    while (const auto band = plan.next_band(stock)) ++stock[*band];
    ASSERT_EQ(stock[3], std::min(540, 20 * demand));
  }
  EXPECT_EQ(stock, (BandCounts{0, 0, 0, 540, 540, 540, 540, 540, 540}));
}

TEST(Cache, ForgetsWhatHasNotBeenUsedLately) {
  Cache<int, int> cache(2);
  cache.put(1, 10);
  cache.put(2, 20);
  EXPECT_EQ(cache.get(1), 10);
  cache.put(3, 30);
  EXPECT_FALSE(cache.get(2));
  EXPECT_EQ(cache.get(1), 10);
}

}  // namespace
}  // namespace stonecutter::service
