#include <set>

#include <gmock/gmock.h>

#include "levels/random.h"
#include "races/racing.h"
#include "support/metric.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::chrono::days kMonth{30};

// Every mode, on a server whose clock is set.
class WrongClock : public Racing {
 protected:
  WrongClock() {
    mode = v1::MODE_DAILY;
    server.clock().advance(1h);
  }

  void ahead_while(const std::function<void()>& act) {
    server.clock().step(kMonth);
    act();
    server.clock().advance(1s);
    server.clock().step(-kMonth);
  }

  static double steps_counted() { return metric("stonecutter_clock_steps_total"); }

  // Once they have all ended. Returns their entries.
  int verify_every_board(const std::set<std::string>& races = {}) {
    server.clock().advance(3 * kMonth);
    std::set<std::string> names = races;
    const auto listed =
        ok(visitor().list_boards(parse<v1::ListBoardsRequest>(R"({"game": "GAME_BIRDS"})")));
    for (const v1::Board& board : listed.boards()) {
      if (board.final() || !board.has_end_time()) names.insert(board.name());
    }
    int entries = 0;
    for (const std::string& name : names) {
      const auto file = exported(name);
      if (!file && races.contains(name) && file.error().reason == "NOT_FOUND") continue;
      const evidence::ExportReport report = verified(ok(file));
      EXPECT_EQ(report.problem, "") << name;
      entries += report.entries;
    }
    return entries;
  }
};

RUN_OVER_BOTH_PROTOCOLS(WrongClock);

TEST_P(WrongClock, APlayerWhoOpenedAFutureDayGoesOnWithTodaysRun) {
  const double steps = steps_counted();
  win("amy");
  const v1::Progress before = play("amy", miss(game)).progress();
  ahead_while(
      [&] { EXPECT_GT(progress("amy").end_time().seconds(), before.end_time().seconds()); });
  v1::Progress after = progress("amy");
  *after.mutable_server_time() = before.server_time();
  EXPECT_SAME(after, before);
  EXPECT_FALSE(latest_run("amy").has_end_time());
  EXPECT_EQ(win("amy").levels_beaten(), 2);
  EXPECT_EQ(steps_counted(), steps + 2);
  EXPECT_EQ(verify_every_board(), 1);
}

TEST_P(WrongClock, WhoeverPlayedAFutureDayHasNoSecondRunOfEitherAndLosesNoOther) {
  const v1::Progress today = win("amy");
  ahead_while([&] {
    win("amy");
    win("zed");
  });
  const v1::Progress back = progress("amy");
  EXPECT_EQ(std::tuple(back.phase(), back.score(), back.end_time().seconds()),
            std::tuple(v1::PHASE_FINISHED, today.score(), today.end_time().seconds()));
  EXPECT_EQ(win("zed").end_time().seconds(), today.end_time().seconds());
  server.clock().advance(24h);
  EXPECT_EQ(win("amy").levels_beaten(), 1);
  server.clock().advance(kMonth - 24h);
  EXPECT_EQ(progress("amy").phase(), v1::PHASE_FINISHED);
  EXPECT_EQ(verify_every_board(), 5);
}

TEST_P(WrongClock, AnEndlessRunThatWasDatedAheadEndsAndTheNextScoresThisWeek) {
  mode = v1::MODE_ENDLESS;
  ahead_while([&] { win("amy", 2); });
  EXPECT_EQ(win("amy").levels_beaten(), 1);
  EXPECT_EQ(ranks("birds.weekly"), "1:amy");
  EXPECT_EQ(verify_every_board(), 3);
}

TEST_P(WrongClock, OneThatIsBehindForAMomentEndsNoRunAndFlagsNone) {
  mode = v1::MODE_ENDLESS;
  const std::string run = win("amy").run_id();
  server.clock().step(-kMonth);
  for (int i = 0; i < 12; ++i) {
    server.clock().advance(5s);
    EXPECT_EQ(win("amy").run_id(), run);
  }
  server.clock().step(kMonth);
  EXPECT_THAT(
      ok(server.admin<v1::ListFlaggedRunsResponse>("ListFlaggedRuns", v1::ListFlaggedRunsRequest()))
          .runs(),
      testing::IsEmpty());
  EXPECT_EQ(verify_every_board(), 2);
}

TEST_P(WrongClock, NoRaceSearchOrLinkCodeWaitsForTheFuture) {
  v1::Race race;
  auto link = parse<v1::SignInRequest>(R"({"deviceSecret": "the secret of a second device"})");
  ahead_while([&] {
    race = match({"amy", "zed"});
    ok(find("bob"));
    link.set_link_code(ok(as("bob").create_link_code()).link_code());
  });
  EXPECT_EQ(look(race).race().state(), v1::RACE_STATE_CANCELED);
  EXPECT_EQ(ok(find("amy")).state(), v1::SEARCH_STATE_SEARCHING);
  EXPECT_EQ(ok(find("bob", R"({"existingOnly": true})")).state(), v1::SEARCH_STATE_ENDED);
  EXPECT_THAT(refusal(visitor().sign_in(link)), HasSubstr("LINK_CODE_INVALID"));
}

TEST_P(WrongClock, ARaceThatAJumpEndsIsNotRated) {
  mode = v1::MODE_RACE;
  const v1::Race race = match({"amy", "zed"});
  pass_countdown();
  win("amy");
  ahead_while([&] { EXPECT_EQ(look(race).race().state(), v1::RACE_STATE_FINISHED); });
  EXPECT_THAT(look(race).race().DebugString(), Not(HasSubstr("new_rating")));
  EXPECT_EQ(verify_every_board({board_of(race)}), 2);
}

TEST_P(WrongClock, EveryBoardVerifiesAfterASeededScheduleOfSteps) {
  server.options().service.keep_moves_days = 1;
  server.restart();
  levels::Random random(GetParam() == Protocol::kHttp ? 1 : 2);
  const std::vector<std::chrono::seconds> errors{0s, 0s, 0s, 30s, -30s, 2h, -2h, 24h, -24h, kMonth};
  const Names names{"amy", "bob", "zed"};
  std::chrono::seconds error{};
  std::set<std::string> races;
  for (int step = 0; step < 300; ++step) {
    server.clock().advance(random.chance(0.05) ? 11min : 2s);
    if (random.chance(0.12)) {
      const std::chrono::seconds next = errors[random.below(errors.size())];
      server.clock().step(next - std::exchange(error, next));
    }
    if (random.chance(0.01)) server.restart();
    const std::string& name = names[random.below(names.size())];
    Client client = as(name);
    mode = static_cast<v1::Mode>(1 + random.below(3));
    if (const auto found = mode == v1::MODE_RACE ? find(name) : v1::FindRaceResponse();
        found && found->has_race())
      races.insert(board_of(found->race()));
    const auto seen = client.get_current_level(game, mode);
    ASSERT_THAT(refusal(seen), testing::AnyOf("ok", HasSubstr("NOT_IN_RACE")));
    if (!seen || !seen->has_level() || seen->phase() == v1::PHASE_FINISHED) continue;
    const v1::Move move = seen->phase() == v1::PHASE_OVER ? skip()
                          : random.chance(0.6)            ? server.win(seen->level())
                                                          : miss(game);
    ASSERT_THAT(refusal(client.submit_move(game, seen->turn(), move, mode)),
                testing::AnyOf("ok", kForbidden));
  }
  server.clock().step(-error);
  server.clock().advance(10min);
  mode = v1::MODE_DAILY;
  for (const std::string& name : names) {
    const v1::Progress today = progress(name);
    EXPECT_LE(today.end_time().seconds() - today.server_time().seconds(), 86'400);
    std::set<std::int64_t> days;
    const auto runs = ok(as(name).list_runs(
        parse<v1::ListRunsRequest>(R"({"game": "GAME_BIRDS", "mode": "MODE_DAILY"})")));
    for (const v1::Run& run : runs.runs())
      EXPECT_TRUE(days.insert(run.start_time().seconds() / 86'400).second);
  }
  EXPECT_GT(verify_every_board(races), 12);
}

}  // namespace

}  // namespace stonecutter::test
