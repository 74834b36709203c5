#include "playlists/playlist_server.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class PlaylistPeriods : public PlaylistServer {
 protected:
  // Plays the first and the last millisecond of each period, and checks its board.
  void expect_periods(const Words& days, const Words& turns) {
    for (std::size_t i = 0; i < days.size(); ++i) {
      SCOPED_TRACE(days[i]);
      const std::string board = "sums.playlist.cup." + days[i];
      wait_for(turns[i]);
      EXPECT_EQ(progress().score(), 0);
      win();
      wait_for(turns[i + 1], -1ms);
      const v1::Progress last = win().progress();
      EXPECT_EQ(std::pair(text_of(last.start_time()), text_of(last.end_time())),
                std::pair(turns[i], turns[i + 1]));
      EXPECT_EQ(ok(entries()).board().name(), board);
      server.clock().advance(1ms);
      EXPECT_EQ(refusal(send(wrong(), "amy", last.turn())), "CODE_ABORTED STALE_TURN turn");
      EXPECT_EQ(scores(board), "amy:200");
      EXPECT_EQ(verified(ok(exported(board)), runs().runs(0).receipt()).problem, "");
    }
  }

  void create_repeating(const std::string& start, const std::string& zone,
                        const std::string& repeat = "DAILY") {
    ok(create(fixed(import_levels(3)) + R"(, "runs": 1, "startTime": ")" + start +
              R"(", "timeZone": ")" + zone + R"(", "repeat": "REPEAT_)" + repeat + "\""));
  }
};
RUN_ON_SQLITE(PlaylistPeriods);

TEST_P(PlaylistPeriods, FollowTheZonesClockThroughDaysOf23And25Hours) {
  create_repeating("2027-01-01T09:00:00-08:00", "America/Los_Angeles");
  expect_periods({"2027-03-13", "2027-03-14"},
                 {"2027-03-13T17:00:00Z", "2027-03-14T16:00:00Z", "2027-03-15T16:00:00Z"});
  expect_periods({"2027-11-06", "2027-11-07"},
                 {"2027-11-06T16:00:00Z", "2027-11-07T17:00:00Z", "2027-11-08T17:00:00Z"});
}

TEST_P(PlaylistPeriods, TurnAtTheJumpOverATimeThatDoesNotExistAndAtTheFirstOfTwo) {
  create_repeating("2027-01-01T02:30:00+01:00", "Europe/Berlin");
  expect_periods({"2027-03-27", "2027-03-28"},
                 {"2027-03-27T01:30:00Z", "2027-03-28T01:00:00Z", "2027-03-29T00:30:00Z"});
  expect_periods({"2027-10-30"}, {"2027-10-30T00:30:00Z", "2027-10-31T00:30:00Z"});
  // The clock shows 02:10 again.
  wait_for("2027-10-31T01:10:00Z");
  EXPECT_EQ(ok(entries()).board().name(), "sums.playlist.cup.2027-10-31");
  EXPECT_EQ(text_of(progress().end_time()), "2027-11-01T01:30:00Z");
}

TEST_P(PlaylistPeriods, KeepTheirLocalDayWhereMidnightIsSkipped) {
  create_repeating("2027-01-01T00:00:00-03:00", "America/Santiago");
  expect_periods({"2027-09-04", "2027-09-05"},
                 {"2027-09-04T04:00:00Z", "2027-09-05T04:00:00Z", "2027-09-06T03:00:00Z"});
}

TEST_P(PlaylistPeriods, ThatHaveOpenedStayWhereTheyWereWhenTheZonesRulesAreRewritten) {
  create_repeating("2027-01-01T23:30:00-07:00", "America/Denver");
  expect_periods({"2027-04-01"}, {"2027-04-02T05:30:00Z", "2027-04-03T05:30:00Z"});
  const std::string board = "sums.playlist.cup.2027-04-01";
  const v1::Board before = ok(entries(board)).board();
  // Its clocks never change, and show the start on the next day.
  query("UPDATE playlists SET message = CAST(replace(message, 'Denver', 'Regina') AS BLOB)");
  restart_server();
  EXPECT_SAME(ok(entries(board)).board(), before);
  EXPECT_EQ(verified(ok(exported(board)), runs().runs(0).receipt()).problem, "");
  // The next had been opened too, by the move that came too late.
  expect_periods({"2027-04-02", "2027-04-03"},
                 {"2027-04-03T05:30:00Z", "2027-04-04T05:30:00Z", "2027-04-05T06:30:00Z"});
}

TEST_P(PlaylistPeriods, OfAWeekAreNamedByTheirFirstLocalDayAndListedOnceOver) {
  create_repeating("2027-01-16T04:00:00+09:00", "Asia/Tokyo", "WEEKLY");
  expect_periods({"2027-01-16", "2027-01-23"},
                 {"2027-01-15T19:00:00Z", "2027-01-22T19:00:00Z", "2027-01-29T19:00:00Z"});
  for (const std::string day : {"2027-01-09", "2027-01-17", "2027-02-06"})
    EXPECT_EQ(refusal(entries("sums.playlist.cup." + day)), "CODE_NOT_FOUND NOT_FOUND board");
  EXPECT_EQ(refusal(entries("sums.playlist.cup.2027-1-16")), invalid("board"));
  const auto listed = [&] {
    Words names;
    for (Json request{{"gameName", "sums"}, {"pageSize", 2}}; true;) {
      const auto page = ok(call<v1::ListBoardsResponse, v1::ListBoardsRequest>(
          "LeaderboardService/ListBoards", request));
      for (const v1::Board& own : page.boards()) {
        if (own.mode() == v1::MODE_PLAYLIST)
          names.push_back(own.name().substr(own.name().rfind('.') + 1));
      }
      if (page.next_page_token().empty()) return names;
      request["pageToken"] = page.next_page_token();
    }
  };
  win();
  EXPECT_THAT(listed(), ElementsAre("2027-01-30", "2027-01-23", "2027-01-16"));
  server.clock().advance(1h);
  ok(close());
  server.clock().advance(24h * 30);
  EXPECT_THAT(listed(), ElementsAre("2027-01-30", "2027-01-23", "2027-01-16"));
  EXPECT_EQ(text_of(ok(entries()).board().end_time()), "2027-01-29T20:00:00Z");
  EXPECT_THAT(verified(ok(exported()), runs().runs(0).receipt()).about_receipt,
              HasSubstr("rank 1"));
}

TEST_P(PlaylistPeriods, AClockThatWasAheadGivesNoMoreRuns) {
  create_repeating("2027-01-01T00:00:00Z", "UTC");
  win();
  server.clock().step(48h);
  win();
  server.clock().step(-48h);
  EXPECT_EQ(std::pair(progress().phase(), progress().can_restart()),
            std::pair(v1::PHASE_FINISHED, false));
  EXPECT_EQ(verified(ok(exported())).problem, "");
}

}  // namespace
}  // namespace stonecutter::test
