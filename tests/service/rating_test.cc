#include <gmock/gmock.h>

#include "service/races/glicko.h"
#include "service/races/matching.h"
#include "service/races/race_starter.h"

namespace stonecutter::service {
namespace {

TEST(Glicko, GivesTheWorkedExampleOfGlickmansPaper) {
  const std::array games{Pairing{{1'400, 30}, 1}, Pairing{{1'550, 100}, 0},
                         Pairing{{1'700, 300}, 0}};
  const Glicko after = after_games({1'500, 200, 0.06}, games);
  // The paper rounds at each step, and so ends at 1464.06 where exact arithmetic gives 1464.0507.
  EXPECT_NEAR(after.rating, 1'464.06, 0.01);
  EXPECT_NEAR(after.deviation, 151.52, 0.01);
  EXPECT_NEAR(after.volatility, 0.05999, 0.00001);
}

TEST(Glicko, AnUpsetRaisesVolatilityAndRestRaisesDoubt) {
  const std::vector upsets(7, Pairing{{2'400, 30}, 1});
  const Glicko after = after_games({1'200, 40, 0.06}, upsets);
  EXPECT_GT(after.volatility, 0.06);
  EXPECT_GT(after.rating, 1'200);
  EXPECT_NEAR(after_rest({1'500, 200, 0.06}, 1).deviation, 200.27, 0.01);
  EXPECT_EQ(after_rest({1'500, 200, 0.06}, 1e6).deviation, 350);
}

TEST(Matching, TakesTheNearestWhoAreContentWithTheSize) {
  const auto search = [](Id player, int rating, int size, int waited = 0) {
    return Seat{player, kNoId,  GameNumber{1},
                size,   rating, Time(std::chrono::seconds(100 - waited))};
  };
  const auto field = [](const Seat& own, const std::vector<Seat>& others) {
    std::vector<Id> players;
    for (const Seat& seat : choose_field(own, others, Time(std::chrono::seconds(100))))
      players.push_back(seat.player);
    return players;
  };
  using testing::ElementsAre;
  const Seat own = search(1, 1'500, 3);
  EXPECT_THAT(field(own, {own, search(2, 1'600, 3), search(3, 1'490, 3), search(4, 1'450, 3)}),
              ElementsAre(1, 3, 4));
  EXPECT_THAT(field(own, {search(2, 1'601, 3), search(3, 1'500, 3), search(4, 1'500, 2)}),
              ElementsAre());
  EXPECT_THAT(field(own, {search(2, 1'601, 3, 1), search(3, 1'500, 8, 20)}), ElementsAre(1, 3, 2));
  EXPECT_THAT(field(search(1, 1'500, 8, 19), {search(2, 1'500, 2)}), ElementsAre());
  EXPECT_THAT(field(search(1, 1'500, 8, 20), {search(2, 1'500, 2)}), ElementsAre(1, 2));
}

TEST(Matching, AStrongerFieldGetsHarderLevelsWithinTheReserve) {
  EXPECT_EQ(middle_difficulty(1'500), 175);
  EXPECT_EQ(middle_difficulty(2'100), 375);
  EXPECT_TRUE(kReservedRange.holds(middle_difficulty(0) - 100));
  EXPECT_TRUE(kReservedRange.holds(middle_difficulty(9'000) + 100));
}

}  // namespace
}  // namespace stonecutter::service
