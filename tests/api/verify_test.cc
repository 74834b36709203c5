#include <nlohmann/json.hpp>

#include "evidence/crypto.h"
#include "evidence/verify/export_check.h"
#include "store/sqlite/connection.h"
#include "support/contest.h"
#include "support/process.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using evidence::ExportReport;
using enum ExportReport::Verdict;
using Json = nlohmann::ordered_json;
using testing::HasSubstr;

// A board of three. Line 1 is the leader's, with a miss, a skip, a robot and a resignation; lines 2
// and 3 are the others'; line 4 lists the players.
class Verify : public Contest {
 protected:
  Verify() {
    server.stock(game, 3);
    win("zed", 5);
    for (const v1::Move& move : {miss(game), skip(), robot(), resign()}) play("zed", move);
    server.clock().advance(1s);
    win("amy");
    server.clock().advance(1s);
    play("bob", miss(game), 4);
    win("bob");
    server.clock().advance(1s);
  }

  store::Connection database(
      store::Connection::Access access = store::Connection::Access::kRead) const {
    return {server.folder() / "data/stonecutter.db", access};
  }

  static std::function<void(Lines&)> setting(std::size_t line, const std::string& pointer,
                                             const Json& value) {
    return [=](Lines& lines) { lines.at(line).at(Json::json_pointer(pointer)) = value; };
  }
};
RUN_OVER_BOTH_PROTOCOLS(Verify);

TEST_P(Verify, AnHonestExportHoldsHoweverItIsSaved) {
  const std::string file = ok(exported());
  const ExportReport report = verified(file, latest_run("zed").receipt());
  EXPECT_EQ(report.problem, "");
  EXPECT_EQ(std::tuple(report.verdict, report.entries, report.moves, report.final),
            std::tuple(kHolds, 3, 11, false));
  EXPECT_THAT(report.about_receipt, HasSubstr("rank 1"));
  std::string windows = "\xEF\xBB\xBF";
  for (const std::string& line : lines_of(file)) windows += line + "\r\n\r\n";
  EXPECT_EQ(verified(windows).verdict, kHolds);
  for (const bool sign_again : {false, true})
    EXPECT_EQ(verified(changed(ok(exported()), [](Lines&) {}, sign_again)).verdict, kHolds);
  EXPECT_EQ(verified(ok(exported("shapes.all-time"))).verdict, kHolds);
}

TEST_P(Verify, EveryChangeIsCaughtWhetherOrNotItIsSignedAgain) {
  struct Tampering {
    std::function<void(Lines&)> change;
    int rank;
    int turn;
    std::string problem;
  };
  const auto swap_places = [](Lines& lines) {
    std::swap(lines[2], lines[3]);
    std::swap(lines[2]["entry"]["entry"]["rank"], lines[3]["entry"]["entry"]["rank"]);
  };
  const auto list_twice = [](Lines& lines) {
    lines.insert(lines.begin() + 4, lines[3]);
    lines[4]["entry"]["entry"]["rank"] = 4;
  };
  const std::vector<Tampering> cases{
      {setting(1, "/entry/moves/2/move/shot/vy", 0), 1, 3, "it is a miss"},
      {setting(1, "/entry/moves/7/outcome/played/shot/vy", 0), 1, 8, "solution does not win"},
      {setting(1, "/entry/moves/5/move/shot/vx", 99'999), 1, 6, "the rules refuse it"},
      {setting(1, "/entry/moves/1/outcome/points", 999), 1, 2, "not as recorded"},
      {setting(1, "/entry/moves/1/time", "2020-01-01T00:00:00Z"), 1, 2, "earlier"},
      {[](Lines& lines) { lines[1]["entry"]["moves"].erase(5); }, 1, 7, "does not follow"},
      {[](Lines& lines) { lines[1]["entry"]["moves"].erase(8); }, 1, 0, "hash chain"},
      {setting(2, "/entry/entry/score", 9), 2, 0, "not 9"},
      {setting(2, "/entry/levels/0/birds/birds/0/x", 100'000), 2, 0, "does not give its id"},
      {setting(2, "/entry/levels/0/difficulty", 900), 2, 1, "500 points"},
      {setting(3, "/entry/startTries", 5), 3, 5, "not as recorded"},
      {setting(3, "/entry/entry/playerId", "0000000000000001"), 3, 0, "hash chain"},
      {setting(3, "/entry/entry/rank", 2), 3, 0, "claims rank 2"},
      {swap_places, 3, 0, "should rank above"},
      {[](Lines& lines) { lines.erase(lines.begin() + 2); }, 2, 0, "claims rank 3"},
      {[](Lines& lines) { lines.erase(lines.begin() + 3); }, 0, 0, ""},
      {list_twice, 0, 0, ""},
      {setting(0, "/header/board/final", true), 0, 0, "final"},
      {setting(0, "/header/board/name", "birds.weekly.2027-W01"), 0, 0, "final"}};
  for (const auto& [change, rank, turn, problem] : cases) {
    for (const bool sign_again : {false, true}) {
      const ExportReport report = verified(changed(ok(exported()), change, sign_again));
      EXPECT_EQ(std::tuple(report.verdict, report.rank, report.turn, report.signature_holds),
                std::tuple(kFails, rank, turn, sign_again))
          << report.problem;
      EXPECT_THAT(report.problem, HasSubstr(problem));
    }
  }
  EXPECT_THAT(verified(changed(ok(exported()), setting(1, "/entry/entry/displayName", "me"), false))
                  .problem,
              HasSubstr("changed since it was signed"));
}

TEST_P(Verify, AReceiptShowsARunThatWasLeftOutInSilence) {
  const std::string receipt = latest_run("bob").receipt();
  server.clock().advance(1min);
  const std::string bob = id_of("bob");
  const std::string file = changed(
      ok(exported()),
      [&](Lines& lines) {
        Json& ids = lines[4]["playerIds"]["ids"];
        ids.erase(std::find(ids.begin(), ids.end(), bob));
        lines.erase(lines.begin() + 3);
      },
      true);
  EXPECT_EQ(verified(file).verdict, kHolds);
  EXPECT_EQ(verified(file, receipt).verdict, kFails);
  EXPECT_THAT(verified(file, receipt).problem, HasSubstr("gives its player no entry"));
  win("bob");
  EXPECT_THAT(verified(file, latest_run("bob").receipt()).about_receipt,
              HasSubstr("newer than the export"));
  EXPECT_EQ(verified(ok(exported("shapes.weekly")), receipt).verdict, kUnreadable);
}

TEST_P(Verify, ABoardSaysWhatItLeavesOutAndStillHolds) {
  const std::array receipts{latest_run("zed").receipt(), latest_run("amy").receipt(),
                            latest_run("bob").receipt()};
  ok(server.player(GetParam(), "zed").delete_player());
  moderate<v1::VoidRunRequest>("VoidRun", "runId", latest_run("amy").id());
  moderate<v1::BanPlayerRequest>("BanPlayer", "playerId", id_of("bob"));
  win("eve");
  server.clock().advance(7 * 24h);
  const std::string file = ok(exported("birds.weekly.2027-W02"));
  EXPECT_EQ(std::tuple(verified(file).verdict, verified(file).entries, verified(file).omissions,
                       verified(file).final),
            std::tuple(kHolds, 1, 3, true));
  EXPECT_THAT(verified(file, receipts[0]).about_receipt, HasSubstr("DELETED"));
  EXPECT_THAT(verified(file, receipts[1]).about_receipt, HasSubstr("VOIDED"));
  EXPECT_THAT(verified(file, receipts[2]).about_receipt, HasSubstr("BANNED"));
}

TEST_P(Verify, RunsThatCrossAWeekOrAreLongerThanAPartHold) {
  game = v1::GAME_SHAPES;
  const std::string name = "🐦🐦🐦🐦🐦🐦🐦🐦";
  Client client = server.player(GetParam(), name);
  const v1::Move move = server.win(progress(name).level());
  for (int turn = 1; turn <= 400; ++turn) {
    if (turn == 300) server.clock().advance(72h);
    ok(client.submit_move(game, turn, move));
  }
  for (const char* board : {"shapes.all-time", "shapes.weekly"})
    EXPECT_EQ(verified(ok(exported(board)), latest_run(name).receipt()).problem, "");
  EXPECT_EQ(verified(ok(exported("shapes.weekly.2027-W02"))).moves, 400);
}

TEST_P(Verify, ADailyBoardHoldsOnlyWithTheDaysLevels) {
  mode = v1::MODE_DAILY;
  play("amy", miss(game));
  win("amy", 2);
  play("amy", miss(game));
  const std::string receipt = latest_run("amy").receipt();
  server.clock().advance(24h);
  progress("amy");
  std::string file = ok(exported("birds.daily.2027-01-15"));
  EXPECT_EQ(std::tuple(verified(file, receipt).verdict, verified(file).moves),
            std::tuple(kHolds, 4));
  file[file.find("\"levelIds\":[\"") + 13] = 'x';
  EXPECT_THAT(verified(file).problem, HasSubstr("not the day's next"));
}

TEST_P(Verify, ABrokenFileIsNeverVerified) {
  const std::string file = ok(exported());
  for (std::size_t size = 0; size + 1 < file.size(); size += 97)
    ASSERT_NE(verified(file.substr(0, size)).verdict, kHolds) << size;
  for (std::size_t at = 0; at < file.size(); at += 53) {
    std::string flipped = file;
    flipped[at] ^= 1;
    ASSERT_NE(verified(flipped).verdict, kHolds) << at;
  }
  EXPECT_EQ(verified(file + "{}").verdict, kFails);
  for (const std::string& other :
       {std::string(), std::string("rank,name\n"), std::string(99'999, '['), "\xFF\xFE" + file})
    EXPECT_EQ(verified(other).verdict, kUnreadable);
}

TEST_P(Verify, TheServerFindsAndVoidsARunThatNoLongerHolds) {
  database(store::Connection::Access::kWrite)
      .run("UPDATE moves SET time = time + 1 WHERE turn = 9");
  const auto rechecked = [&] {
    return ok(server.admin<v1::VerifyBoardResponse>(
        "VerifyBoard",
        parse<v1::VerifyBoardRequest>(R"({"board": "birds.all-time", "voidFailures": true})")));
  };
  EXPECT_EQ(verified(ok(exported())).rank, 1);
  const auto first = rechecked();
  EXPECT_EQ(std::tuple(first.entry_count(), first.failure_count(), first.failures().at(0).run_id()),
            std::tuple(3, 1, latest_run("zed").id()));
  EXPECT_EQ(rechecked().failure_count(), 0);
  EXPECT_EQ(ranks(), "1:amy 2:bob");
}

}  // namespace
}  // namespace stonecutter::test
