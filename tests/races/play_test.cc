#include <set>

#include "races/racing.h"
#include "support/learner.h"
#include "support/threads.h"

namespace stonecutter::test {
namespace {

class RacePlay : public Racing {
 protected:
  std::string refusal_of(const std::string& name, const v1::Move& move) {
    return refusal(as(name).submit_move(game, progress(name).turn(), move, mode));
  }
  v1::PlayerRating rating_of(const std::string& name) {
    return ok(find(name, R"({"existingOnly": true})")).rating();
  }
};
RUN_OVER_BOTH_PROTOCOLS(RacePlay);

TEST_P(RacePlay, EveryoneGetsTheSameFiveLevelsOnceTheCountdownEnds) {
  game = v1::GAME_SHAPES;
  server.stock(game, 9);
  const v1::Race race = gather({"amy", "zed"});
  EXPECT_TRUE(race.from_catalogue());
  server.clock().advance(4'999ms);
  EXPECT_EQ(progress("amy").phase(), v1::PHASE_WAITING);
  EXPECT_FALSE(progress("amy").has_level());
  EXPECT_FALSE(ok(as("amy").export_player()).histories().at(0).progress().has_level());
  EXPECT_EQ(refusal_of("amy", miss(game)), kForbidden);
  server.clock().advance(1ms);
  EXPECT_EQ(look(race).race().state(), v1::RACE_STATE_RUNNING);

  Names levels;
  for (int index = 0; index < 5; ++index) {
    const v1::Progress now = play("amy", miss(game), 7).progress();
    EXPECT_EQ(
        std::tuple(now.phase(), now.level_index(), now.tries_left(), now.assist(), now.can_skip()),
        std::tuple(v1::PHASE_PLAYING, index, 0, false, false));
    EXPECT_SAME(progress("zed").level(), now.level());
    levels.push_back(now.level().id());
    for (const v1::Move& move : {skip(), robot()}) EXPECT_EQ(refusal_of("amy", move), kForbidden);
    server.clock().advance(10s);
    win("zed");
    server.clock().advance(1ms);
    win("amy");
  }
  EXPECT_EQ(std::set(levels.begin(), levels.end()).size(), 5);
  EXPECT_THAT(look(race).race().level_ids(), testing::ElementsAreArray(levels));
  EXPECT_EQ(places(race), "1:zed 2:amy");
  EXPECT_EQ(refusal_of("amy", miss(game)), kForbidden);
  const v1::Run run = latest_run("amy");
  EXPECT_EQ(std::tuple(run.race_id(), run.place(), run.levels_beaten()),
            std::tuple(race.id(), 2, 5));
  EXPECT_EQ(ranks("shapes.rating") + ranks("shapes.all-time"), "");
  EXPECT_EQ(rating_of("zed").races(), 0);
}

TEST_P(RacePlay, AWinIsTimedNoEarlierThanItsTriesCouldBePlayed) {
  const v1::Race race = gather({"fast", "slow"});
  pass_countdown();
  const auto waiting = parse<v1::Move>(R"({"shot": {"releaseTick": 7200, "vx": -5000}})");
  play("fast", waiting);
  win("fast");
  server.clock().advance(59s);
  win("slow");
  EXPECT_EQ(places(race), "1:slow 2:fast");
  const v1::Race now = look(race).race();
  EXPECT_EQ(now.racers(0).last_win_time().seconds() - race.start_time().seconds(), 59);
  EXPECT_GE(now.racers(1).last_win_time().seconds() - race.start_time().seconds(), 61);
  play("fast", waiting, 3);
  EXPECT_EQ(refusal_of("fast", waiting), kForbidden);
}

TEST_P(RacePlay, SimultaneousFinishesShareAPlaceAndAreRatedOnce) {
  const Names names{"amy", "bob", "eve", "zed"};
  const v1::Race race = match(names);
  pass_countdown();
  for (const std::string& name : names) win(name, 4);
  server.clock().advance(1min);
  const v1::Move last = server.win(progress("amy").level());
  // Each sends it twice, as after a lost reply.
  const auto replies = all_at_once(8, [&](int i) {
    return ok(as(names[static_cast<std::size_t>(i / 2)]).submit_move(game, 5, last, mode));
  });
  EXPECT_EQ(std::ranges::count(replies, true, &v1::SubmitMoveResponse::replayed), 4);
  EXPECT_EQ(places(race), "1:amy 1:bob 1:eve 1:zed");
  EXPECT_THAT(story(race),
              testing::MatchesRegex("(joined ){4}countdown (level_beaten ){20}result"));
  for (const std::string& name : names)
    EXPECT_EQ(std::pair(rating_of(name).races(), rating_of(name).rating()), std::pair(1, 1'500.0));
}

TEST_P(RacePlay, LeavingOrResigningAfterTheStartIsLastPlace) {
  const v1::Race race = match({"amy", "bob", "eve", "zed"});
  ok(as("eve").leave_race());
  pass_countdown();
  win("amy", 4);
  play("amy", resign());
  EXPECT_EQ(refusal_of("eve", miss(game)), kForbidden);
  ok(as("amy").create_race(game));
  // Whoever has finished may go.
  win("bob", 5);
  ok(as("bob").leave_race());
  ok(as("bob").create_race(game));
  server.clock().advance(5min);
  EXPECT_EQ(places(race), "1:bob 2:zed 4:amy 4:eve");
  EXPECT_THAT(ranks("birds.rating"), testing::StartsWith("1:bob 2:zed 3:"));
  EXPECT_LT(rating_of("amy").rating(), 1'500);
  EXPECT_EQ(ok(as("amy").get_race({})).race().state(), v1::RACE_STATE_WAITING);
}

TEST_P(RacePlay, ARatingGoesDownAsWellAsUpAndSurvivesARestart) {
  const auto race_won_by = [&](const std::string& winner) {
    match({"amy", "zed"});
    pass_countdown();
    win(winner);
    server.clock().advance(5min);
    progress(winner);
  };
  race_won_by("amy");
  EXPECT_NEAR(rating_of("amy").rating(), 1'662.31, 0.01);
  EXPECT_EQ(ok(entries("birds.rating")).entries().at(0).score(), 1'662);
  race_won_by("zed");
  const v1::ListEntriesResponse board = ok(entries("birds.rating"));
  EXPECT_EQ(ranks_in(board), "1:zed 2:amy");
  EXPECT_EQ(board.entries(1).score(), std::lround(rating_of("amy").rating()));
  server.restart();
  EXPECT_SAME(ok(entries("birds.rating")), board);

  const v1::PlayerHistory history = ok(as("zed").export_player()).histories().at(0);
  EXPECT_EQ(std::tuple(history.runs_size(), history.races_size(), history.rating().races()),
            std::tuple(2, 2, 2));
  server.clock().advance(24h * 70);
  EXPECT_GT(rating_of("zed").deviation(), history.rating().deviation());
}

TEST_P(RacePlay, ARunVoidedDuringItsRaceTakesTheOldRatingOffTheBoardToo) {
  for (const bool voided : {false, true}) {
    match({"amy", "zed"});
    if (voided) moderate<v1::VoidRunRequest>("VoidRun", "runId", latest_run("zed").id());
    for (const char* name : {"amy", "zed"}) ok(as(name).leave_race());
    EXPECT_EQ(ok(entries("birds.rating")).total_size(), voided ? 1 : 2);
  }
}

TEST_P(RacePlay, ABannedOrDeletedRacerLeavesAndTheRestRaceOn) {
  const v1::Race race = match({"amy", "banned", "deleted"});
  pass_countdown();
  win("banned", 5);
  win("deleted", 2);
  EXPECT_EQ(moderate<v1::BanPlayerRequest>("BanPlayer", "playerId", id_of("banned")), "ok");
  ok(as("deleted").delete_player());
  win("amy", 5);
  EXPECT_EQ(places(race), "1:amy 3: 3:banned");
  EXPECT_THAT(look(race).DebugString(), testing::Not(testing::HasSubstr("deleted")));
  EXPECT_EQ(ranks("birds.rating"), "1:amy");
  const evidence::ExportReport report = verified(ok(exported(board_of(race))));
  EXPECT_EQ(std::tuple(report.problem, report.entries, report.omissions), std::tuple("", 1, 2));
}

TEST_P(RacePlay, ReservedLevelsAreUsedOnceAndSecretUntilTheEnd) {
  reserve(7);
  const auto reserved = [&] { return server.catalogue_stats().games(0).reserved(); };
  const v1::Race race = gather({"amy", "zed"});
  const int left = reserved();
  ASSERT_LT(left, 7);
  EXPECT_EQ(race.from_catalogue(), left > 2);
  pass_countdown();
  const v1::Level secret = progress("amy").level();
  ASSERT_NE(secret.id(), server.catalogue(game).at(0).id());
  const std::string run = win("amy").run_id();
  const std::map<std::string, std::string> requests{
      {"GetRace", R"({"code": ")" + race.code() + "\"}"}};
  EXPECT_THAT(revealing(secret, run, board_of(race), requests), testing::IsEmpty());
  EXPECT_EQ(refusal(exported(board_of(race))), "CODE_FAILED_PRECONDITION NOT_YET_PUBLIC");
  ok(as("amy").leave_race());
  ok(as("zed").leave_race());
  EXPECT_THAT(revealing(secret, run, board_of(race), requests),
              testing::ElementsAre("DrawLevel", "ExportBoard", "GetLevel", "GetRace", "GetReplay"));
  server.restart();
  EXPECT_EQ(reserved(), left);
  const v1::Race next = gather({"amy", "zed"});
  EXPECT_TRUE(next.from_catalogue());
  server.clock().advance(6min);
  EXPECT_THAT(look(next).race().level_ids(), testing::Not(testing::Contains(secret.id())));
}

TEST_P(RacePlay, AnotherPlayersTokenOnEveryMethodChangesNothingOfTheRacers) {
  reserve(5);
  const v1::Race race = gather({"amy", "zed"});
  pass_countdown();
  const v1::Level level = progress("amy").level();
  const std::string run = win("amy").run_id();
  wait_for_learner_in(server.folder() / "data");
  const v1::ExportPlayerResponse before = ok(as("amy").export_player());
  const std::string by_id = R"({"raceId": ")" + race.id() + "\"}";
  EXPECT_THAT(
      revealing(level, run, board_of(race),
                {{"JoinRace", R"({"code": ")" + race.code() + "\"}"},
                 {"LeaveRace", by_id},
                 {"GetRace", by_id},
                 // The outsider has a race of their own by then, whose stream would not end.
                 {"WatchRace", R"({"afterEvent": -1})"}}),
      testing::IsEmpty());
  EXPECT_SAME(ok(as("amy").export_player()), before);
}

TEST_P(RacePlay, TriesAreCountedByDifficultyForOperators) {
  mode = v1::MODE_ENDLESS;
  play("amy", miss(game), 2);
  const int band = win("amy").level().difficulty() / 50;
  play("amy", skip());
  server.restart();
  play("amy", miss(game));
  const auto stats = server.catalogue_stats();
  EXPECT_EQ(stats.games(0).bands(band).tries(), 4);
  EXPECT_EQ(stats.games(0).bands(band).wins(), 1);
}

}  // namespace
}  // namespace stonecutter::test
