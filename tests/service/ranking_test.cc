#include "service/boards/ranking.h"

#include <algorithm>
#include <cstdlib>
#include <map>

#include <gtest/gtest.h>

#include "levels/random.h"

namespace stonecutter::service {
namespace {

using namespace std::chrono;
using enum BoardKind;

constexpr Time kNow = sys_days(2'026y / December / 25);

std::string name_at(Time time, BoardKind kind) { return BoardScope::at(time, kind).name("birds"); }

TEST(Ranking, AgreesWithAPlainSortedList) {
  levels::Random random(1);
  Ranking ranking;
  std::vector<Score> scores;
  for (std::int64_t order = 1; order <= 3'000; ++order) {
    const auto player = static_cast<Id>(1 + random.below(60));
    if (random.chance(0.05)) {
      ranking.remove(player);
      std::erase_if(scores, [&](const Score& score) { return score.player == player; });
    } else {
      const int points = random.chance(0.01) ? 550'000 : static_cast<int>(1 + random.below(12));
      ranking.offer(Standing(scores.emplace_back(
          Score{{}, player, order, points, kNow + milliseconds(random.below(3)), order})));
    }
    std::vector<Score> plain = scores;
    std::ranges::sort(plain, {}, [](const Score& score) {
      return std::tuple(-score.points, score.reached, score.order);
    });
    std::map<Id, int> seen;
    std::erase_if(plain, [&](const Score& score) { return seen[score.player]++ > 0; });

    const std::vector<Standing> all = ranking.slice(0, 99);
    const std::vector<Standing> loaded = Ranking({scores.begin(), scores.end()}).slice(0, 99);
    ASSERT_EQ(all.size(), plain.size());
    for (std::size_t place = 0; place < plain.size(); ++place) {
      ASSERT_EQ(std::tuple(all[place].run, all[place].points(), all[place].reached(),
                           loaded.at(place).run),
                std::tuple(plain[place].run, plain[place].points, plain[place].reached,
                           plain[place].run));
      ASSERT_EQ(ranking.place_of(plain[place].player), place);
      ASSERT_EQ(ranking.place_at(all[place].key), place);
    }
  }
}

// NOLINTBEGIN(concurrency-mt-unsafe): this test has one thread
TEST(Periods, AreIsoWeeksAndDaysInUtcWhateverTheZone) {
  setenv("TZ", "Pacific/Auckland", 1);
  tzset();
  const Time monday = sys_days(2'027y / January / 4);
  EXPECT_EQ(name_at(sys_days(2'026y / December / 31), kWeekly), "birds.weekly.2026-W53");
  EXPECT_EQ(name_at(monday - 1ms, kWeekly), "birds.weekly.2026-W53");
  EXPECT_EQ(name_at(monday, kWeekly), "birds.weekly.2027-W01");
  EXPECT_EQ(name_at(sys_days(2'024y / December / 30), kWeekly), "birds.weekly.2025-W01");
  EXPECT_EQ(name_at(monday - 1ms, kDaily), "birds.daily.2027-01-03");
  unsetenv("TZ");
}
// NOLINTEND(concurrency-mt-unsafe)

TEST(Periods, EveryBoardHasOneNameAndOneNumber) {
  for (int day = 0; day < 3'000; ++day) {
    for (const BoardKind kind : {kAllTime, kWeekly, kDaily}) {
      const BoardId board = BoardId::at(kNow + days(day), kind, GameNumber{32'767});
      ASSERT_TRUE(board.holds(kNow + days(day)));
      const std::string name = board.name("shapes");
      const evidence::NamedBoard named = evidence::parse_board_name(name, {}).value();
      ASSERT_EQ(named.game, "shapes");
      ASSERT_EQ((BoardId{named.scope, board.game}), board);
      ASSERT_EQ(BoardId::from_number(board.number()), board);
    }
  }
  EXPECT_EQ(evidence::parse_board_name("birds.weekly", kNow).value().scope.name("birds"),
            "birds.weekly.2026-W52");
  for (const char* name :
       {"", "birds", "birds.daily.", "birds.daily.2026-02-30", "birds.daily.2026-1-5",
        "birds.weekly.2027-W53", "birds.weekly.2026-W00", "birds.all-time.2026",
        "birds.daily.0000-01-01", "birds.weekly.99999-W9999"}) {
    EXPECT_FALSE(evidence::parse_board_name(name, kNow)) << name;
  }
}

}  // namespace
}  // namespace stonecutter::service
