#include "support/contest.h"
#include "support/threads.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;

constexpr auto kUntilMidnight = 16h;

class Daily : public Contest {
 protected:
  Daily() { mode = v1::MODE_DAILY; }

  std::string refusal_of(const v1::Move& move, int turn) {
    return refusal(server.player(GetParam(), "amy").submit_move(game, turn, move, mode));
  }
};
// Making a day's levels takes a while, and the protocols share all that is tested here.
INSTANTIATE_TEST_SUITE_P(Over, Daily, testing::Values(Protocol::kHttp),
                         testing::PrintToStringParamName());

TEST_P(Daily, IsTenRisingLevelsTheSameForEveryoneAndOneRun) {
  const auto firsts = all_at_once(4, [&](int i) { return progress("early " + std::to_string(i)); });
  for (const v1::Progress& first : firsts) EXPECT_SAME(first, firsts[0]);
  EXPECT_EQ(firsts[0].phase(), v1::PHASE_PLAYING);
  EXPECT_FALSE(firsts[0].assist() || firsts[0].can_skip());
  EXPECT_EQ(firsts[0].end_time().seconds() - firsts[0].server_time().seconds(), 16 * 3'600);
  server.restart();
  EXPECT_SAME(progress("amy"), firsts[0]);
  for (int index = 0, difficulty = -1; index < 10; ++index) {
    const v1::Progress now = progress("amy");
    EXPECT_EQ(now.level_index(), index);
    EXPECT_GT(now.level().difficulty(), std::exchange(difficulty, now.level().difficulty()));
    for (const v1::Move& move : {skip(), robot()})
      EXPECT_EQ(refusal_of(move, now.turn()), kForbidden);
    win("amy");
  }
  EXPECT_EQ(progress("amy").phase(), v1::PHASE_FINISHED);
  EXPECT_EQ(refusal_of(miss(game), 11), kForbidden);
  win("zed");
  EXPECT_EQ(play("zed", miss(game), 5).progress().phase(), v1::PHASE_FINISHED);
  play("bob", miss(game));
  EXPECT_EQ(ranks("birds.daily"), "1:amy 2:zed");
  EXPECT_EQ(ranks("birds.all-time"), "");
}

TEST_P(Daily, AnAnswerAfterMidnightIsRefusedAndCostsNoTryOfTheNextDay) {
  server.clock().advance(kUntilMidnight - 10s);
  const v1::Progress before = win("amy");
  server.clock().advance(20s);
  EXPECT_EQ(latest_run("amy").end_time().seconds(), before.end_time().seconds());
  EXPECT_EQ(refusal_of(server.win(before.level()), before.turn()), "CODE_ABORTED STALE_TURN turn");
  const v1::Progress after = progress("amy");
  EXPECT_EQ(std::tuple(after.turn(), after.tries_left(), after.score(), after.level_index(),
                       after.run_id()),
            std::tuple(before.turn() + 1, 5, 0, 0, ""));
  EXPECT_EQ(latest_run("amy").end_time().seconds(), before.end_time().seconds());
  EXPECT_EQ(ok(entries("birds.daily.2027-01-15")).entries().at(0).score(), before.score());
  EXPECT_EQ(ranks("birds.daily"), "");
  server.clock().step(-1h);
  EXPECT_NE(win("amy").run_id(), before.run_id());
  EXPECT_EQ(ok(entries("birds.daily.2027-01-15")).entries().at(0).score(), before.score());
}

TEST_P(Daily, OneOfItsLevelsCannotBeRetiredUntilTheDayEnds) {
  v1::RetireLevelsRequest request;
  request.add_ids(progress("amy").level().id());
  const auto retired = server.admin<v1::RetireLevelsResponse>("RetireLevels", request);
  EXPECT_EQ(refusal(retired), invalid("ids"));
  EXPECT_THAT(retired.error().message, testing::HasSubstr("daily challenge that has not ended"));
  server.clock().advance(kUntilMidnight);
  EXPECT_EQ(refusal(server.admin<v1::RetireLevelsResponse>("RetireLevels", request)), "ok");
}

TEST_P(Daily, NoMethodShowsALevelOrAMoveToOthersUntilTheDayEnds) {
  win("amy");
  const v1::Level secret = progress("amy").level();
  const std::string run = win("amy").run_id();
  const std::string board = "birds.daily.2027-01-15";
  server.clock().advance(kUntilMidnight - 1ms);
  EXPECT_THAT(revealing(secret, run, board), testing::IsEmpty());
  EXPECT_EQ(refusal(exported("birds.daily")), "CODE_FAILED_PRECONDITION NOT_YET_PUBLIC");
  EXPECT_EQ(server.catalogue(game).size(), 1);
  server.clock().advance(1ms);
  EXPECT_THAT(revealing(secret, run, board),
              testing::ElementsAre("DrawLevel", "ExportBoard", "GetLevel", "GetReplay"));
}

}  // namespace
}  // namespace stonecutter::test
