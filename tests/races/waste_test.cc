#include <gmock/gmock.h>

#include "races/racing.h"
#include "support/database.h"
#include "support/waiting.h"

namespace stonecutter::test {

// Races that nobody plays cost no levels, no rating and no room.

namespace {

using testing::HasSubstr;
using testing::Not;

class UnplayedRace : public Racing {
 protected:
  [[nodiscard]] int reserved() const { return server.catalogue_stats().games(0).reserved(); }

  // Each is near enough in difficulty for any of a race's five places.
  void reserve_for_newcomers(int count) {
    reserve(count);
    server.restart([&] {
      write_database(server).run("UPDATE levels SET difficulty = 175 WHERE purpose = 3");
    });
  }

  void all_leave() {
    ok(as("amy").leave_race());
    ok(as("zed").leave_race());
  }
};

RUN_OVER_BOTH_PROTOCOLS(UnplayedRace);

TEST_P(UnplayedRace, ARetiredLevelLeavesTheReserveUntilThatIsUndone) {
  reserve_for_newcomers(5);
  v1::RetireLevelsRequest request;
  request.add_ids(
      read_database(server).value<std::string>("SELECT id FROM levels WHERE purpose = 3"));
  ok(server.admin<v1::RetireLevelsResponse>("RetireLevels", request));
  server.restart();
  EXPECT_EQ(reserved(), 4);
  gather({"amy", "zed"});
  EXPECT_EQ(reserved(), 0);
  request.set_undo(true);
  ok(server.admin<v1::RetireLevelsResponse>("RetireLevels", request));
  EXPECT_EQ(reserved(), 1);
}

TEST_P(UnplayedRace, GivesItsLevelsBackUnseenAndIsErasedTwoDaysLater) {
  reserve_for_newcomers(5);
  v1::Race race;
  for (int round = 0; round < 3; ++round) {
    race = gather({"amy", "zed"});
    EXPECT_FALSE(race.from_catalogue());
    all_leave();
  }
  pass_countdown();
  EXPECT_EQ(reserved(), 5);
  EXPECT_EQ(std::tuple(look(race).race().state(), look(race).race().level_ids_size()),
            std::tuple(v1::RACE_STATE_CANCELED, 0));
  const auto is_over_and_blank = [&] {
    const v1::Progress own = progress("amy");
    return own.phase() == v1::PHASE_FINISHED && !own.has_level() &&
           ok(as("amy").export_player()).DebugString().find("birds {") == std::string::npos;
  };
  EXPECT_TRUE(is_over_and_blank());

  server.clock().advance(48h);
  wait_until([&] { return count_rows(server, "races") == 0; });
  EXPECT_EQ(read_database(server).value<int>(
                "SELECT (SELECT count(*) FROM race_events) + (SELECT count(*) FROM runs)"),
            0);
  EXPECT_TRUE(is_over_and_blank());
  gather({"amy", "zed"});
  pass_countdown();
  EXPECT_EQ(win("amy").levels_beaten(), 1);
}

TEST_P(UnplayedRace, ThatIsRatedPlacesThoseWhoWalkOutAndStillShowsNoLevel) {
  reserve_for_newcomers(5);
  const v1::Race race = match({"amy", "zed"});
  all_leave();
  pass_countdown();
  EXPECT_EQ(std::tuple(reserved(), places(race), progress("amy").has_level()),
            std::tuple(5, "2:amy 2:zed", false));
  EXPECT_EQ(verified(ok(exported(board_of(race))), latest_run("amy").receipt()).problem, "");
}

TEST_P(UnplayedRace, SpendsOnlyTheLevelsThatWereReached) {
  reserve_for_newcomers(5);
  const v1::Race race = gather({"amy", "zed"});
  pass_countdown();
  const std::string second = win("amy").level().id();
  all_leave();
  EXPECT_EQ(reserved(), 3);
  EXPECT_THAT(look(race).race().level_ids(), testing::ElementsAre(testing::_, second));
  EXPECT_EQ(verified(ok(exported(board_of(race)))).problem, "");
}

TEST_P(UnplayedRace, OfFriendsLeavesHalfTheReserveToRatedOnes) {
  reserve_for_newcomers(30);

  for (int pair = 0; pair < 6; ++pair)
    EXPECT_EQ(gather({"a" + std::to_string(pair), "z" + std::to_string(pair)}).from_catalogue(),
              pair >= 3);
  EXPECT_EQ(reserved(), 15);
  EXPECT_FALSE(match({"amy", "zed"}).from_catalogue());
}

TEST_P(UnplayedRace, ChangesNoRatingIfTheServerWasDownThroughout) {
  const v1::Race race = match({"amy", "zed"});
  server.restart([&] { server.clock().advance(6min); });
  EXPECT_EQ(look(race).race().state(), v1::RACE_STATE_FINISHED);
  EXPECT_THAT(look(race).race().DebugString(), Not(HasSubstr("new_rating")));
  EXPECT_EQ(ok(find("amy")).rating().races(), 0);
  EXPECT_EQ(ranks("birds.rating"), "");
}

TEST_P(UnplayedRace, IsNotMadeWithASearcherWhoHasGoneQuiet) {
  ok(find("amy"));
  server.clock().advance(50s);
  EXPECT_EQ(ok(find("zed")).state(), v1::SEARCH_STATE_SEARCHING);
  EXPECT_EQ(ok(find("amy", R"({"existingOnly": true})")).state(), v1::SEARCH_STATE_MATCHED);
}

TEST_P(UnplayedRace, IsEndedThoughMoreThanAPageOfDamagedOnesComeFirst) {
  const v1::Race race = gather({"amy", "zed"});
  server.restart([&] {
    write_database(server).run_script(R"(
        WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 300)
        INSERT INTO races SELECT id, NULL, 1, 0, x'', x'ff' FROM ids)");
    server.clock().advance(6min);
  });
  wait_until([&] { return count_rows(server, "seats") == 0; });
}

}  // namespace

}  // namespace stonecutter::test
