#include <nlohmann/json.hpp>

#include "evidence/crypto.h"
#include "evidence/level_id.h"
#include "evidence/verify/export_check.h"
#include "evidence/verify/level_check.h"
#include "service/boards/export_writer.h"
#include "support/built_in_codecs.h"
#include "support/contest.h"
#include "support/database.h"
#include "support/exports.h"
#include "support/process.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using evidence::ExportReport;
using enum ExportReport::Conclusion;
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
  EXPECT_EQ(std::tuple(report.conclusion, report.entries, report.moves, report.final),
            std::tuple(kHolds, 3, 11, false));
  EXPECT_THAT(report.about_receipt, HasSubstr("rank 1"));
  std::string windows = "\xEF\xBB\xBF";
  for (const std::string& line : lines_of(file)) windows += line + "\r\n\r\n";
  EXPECT_EQ(verified(windows).conclusion, kHolds);
  for (const bool sign_again : {false, true})
    EXPECT_EQ(verified(changed(ok(exported()), [](Lines&) {}, sign_again)).conclusion, kHolds);
  EXPECT_EQ(verified(ok(exported("shapes.all-time"))).conclusion, kHolds);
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
      {setting(0, "/following/0/level/birds/birds/0/x", 100'000), 0, 0, "does not give its id"},
      {setting(0, "/following/0/level/rulesVersion", 2), 0, 0, "must be 1"},
      {setting(0, "/following/0/level/difficulty", 900), 1, 1, "500 points"},
      {[](Lines& lines) { lines[0]["following"].push_back(lines[0]["following"][0]); }, 0, 0,
       "given twice"},
      {[](Lines& lines) { lines[1]["entry"]["levels"][0] = lines[0]["following"][0]["level"]; }, 1,
       0, "given twice"},
      {[](Lines& lines) {
         std::swap(lines[0]["following"], lines[1]["following"] = Json::array());
       },
       1, 1, "on a line before it"},
      {[](Lines& lines) { lines[1]["entry"]["moves"][7]["outcome"].erase("played"); }, 1, 8,
       "solution does not win"},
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
      EXPECT_EQ(std::tuple(report.conclusion, report.rank, report.turn, report.signature_holds),
                std::tuple(kFails, rank, turn, sign_again))
          << report.problem;
      EXPECT_THAT(report.problem, HasSubstr(problem));
    }
  }
  EXPECT_THAT(verified(changed(ok(exported()), setting(1, "/entry/entry/displayName", "me"), false))
                  .problem,
              HasSubstr("changed since it was signed"));
}

// The entries are read by a reader of their own, which must pass nothing over.
TEST_P(Verify, EveryValueOfAMoveOrALevelCounts) {
  game = v1::GAME_SHAPES;
  win("zed", 5);
  for (const v1::Move& move : {miss(game), skip(), robot(), resign()}) play("zed", move);
  for (const char* board : {"birds.all-time", "shapes.all-time"}) {
    const std::string file = ok(exported(board));
    const std::string keys = published_keys();
    const Words lines = lines_of(file);
    // The first level's line, and the first entry's.
    const auto entry = std::ranges::find_if(
        lines, [](const auto& line) { return line.starts_with(R"({"entry")"); });
    for (const std::string& text : {lines.at(1), *entry}) {
      const auto problem_with = [&](const Json& line) {
        return verify_export(std::string(file).replace(file.find(text), text.size(), line.dump()),
                             keys)
            .problem;
      };
      const Json whole = Json::parse(text);
      ASSERT_EQ(problem_with(whole), "");
      const Json values = whole.flatten();
      for (const auto& [pointer, value] : values.items()) {
        if (!value.is_number() && !value.is_boolean()) continue;
        // A still bird's bounds are tidied away, and a robot may play any try that wins.
        if (pointer.starts_with("/entry/moves/7/outcome/played")) continue;
        if (pointer.ends_with("/left") || pointer.ends_with("/right")) continue;
        Json line = whole;
        line.at(Json::json_pointer(pointer)) =
            value.is_number() ? Json(value.get<int>() - 7) : Json(!value.get<bool>());
        // The signature would find it too, but last.
        EXPECT_THAT(problem_with(line),
                    testing::Not(testing::AnyOf("", HasSubstr("since it was signed"))))
            << board << pointer;
      }
    }
  }
}

TEST_P(Verify, AnEntryOfTheWrongFormIsUnreadableAndTheFieldIsNamed) {
  const std::string file = ok(exported());
  const auto problem_with = [&](const std::string& pointer, const Json& value) {
    const ExportReport report = verified(changed(
        file,
        [&](Lines& lines) {
          lines[pointer.starts_with("/following") || pointer.starts_with("/header") ? 0 : 1]
               [Json::json_pointer(pointer)] = value;
        },
        true));
    EXPECT_EQ(report.conclusion, kUnreadable);
    return report.problem;
  };
  const std::vector<std::tuple<std::string, Json, std::string>> cases{
      {"/entry/moves/1/move/shot/vx", std::int64_t{1} << 32,
       "entry.moves[1].move.shot.vx: must be a 32"},
      {"/entry/moves/1/turn", 2.5, "moves[1].turn: must be a 32"},
      {"/entry/moves/1/time", "2027-02-30T00:00:00Z", "time: must be a time"},
      {"/entry/moves/1/time", "2027-01-15", "time: must be a time"},
      {"/entry/moves/1/move/skip", Json::object(), "a second kind of move"},
      {"/entry/moves/1/outcome/bonus", 1, "outcome: has a member that is not known"},
      {"/entry/moves/1/outcome/piece", 0, "outcome.piece: must be a list"},
      {"/entry/moves/1/outcome/difference", false, "outcome.difference: must be a 32"},
      {"/entry/moves/1/outcome/custom", Json::array(), "outcome: has a member that is not known"},
      {"/header/board/gameName", "birds", "which format 1 does not"},
      {"/following/0/level/shapes", Json::object(), "a second puzzle"},
      {"/following/0/level/grade", "GRADE_ODD", "must name a grade"},
      {"/entry/levels", 3, "levels: must be a list"},
      {"/entry/moves", Json::array_t(500'001, Json::object()), "moves: is longer than the limit"},
      {"/signature", "x", "a member that is not known"}};
  for (const auto& [pointer, value, problem] : cases)
    EXPECT_THAT(problem_with(pointer, value), HasSubstr(problem));
  std::string twice = file;
  twice.insert(twice.find("\"score\""), "\"score\":1,");
  EXPECT_THAT(verified(twice).problem, HasSubstr("entry.entry.score: is given twice"));
}

TEST_P(Verify, LevelsPastTheLimitOfLinesGoInTheirEntries) {
  const auto level_at = [](std::size_t index) {
    const auto x = 500'000 + static_cast<rules::Int>(index);
    const rules::Puzzle puzzle = birds::BirdsPuzzle{{{x, 500'000, 0, x, x}, {x, 800'000, 0, x, x}}};
    v1::Level level = codec_of(puzzle).to_message(puzzle);
    level.set_id(evidence::level_id(puzzle));
    return level;
  };
  // On a rating board, an entry needs no moves.
  const evidence::BoardScope board{.kind = evidence::BoardKind::kRating};
  auto entry = parse<v1::ExportEntry>(R"({"startTries": 5, "entry": {"rank": 1,
      "playerId": "0000000000000001", "runId": "0000000000000002"}})");
  entry.set_chain(evidence::to_hex(evidence::start_chain({1, 2, &birds::game(), board.mode(), 5})));
  constexpr std::size_t kMost = evidence::SharedLevels::kMost;
  for (std::size_t i = 0; i <= kMost; ++i) *entry.add_levels() = level_at(i);

  const evidence::SigningKey key(evidence::SigningKey::generate());
  const std::string keys = R"({"keys":[)" + key.public_jwk() + "]}";
  service::ExportWriter writer;
  std::string file =
      writer.header({&birds::Room::export_reader(), evidence::Board::of(board, "birds")}, "", {});
  file += writer.entry(entry);
  file += writer.more_player_ids().value();
  file += writer.signature(key);
  EXPECT_EQ(verify_export(file, keys).problem, "");
  const Json own = Json::parse(lines_of(file).at(1 + kMost)).at("entry").at("levels");
  ASSERT_EQ(own.size(), 1);

  std::string wrong_id = file;
  wrong_id[file.find(level_at(kMost).id())] = 'x';
  EXPECT_EQ(verify_export(wrong_id, keys).problem, "level 1: its geometry does not give its id");
  file.insert(file.find(R"({"entry")"), Json{{"level", own[0]}}.dump() + "\n");
  EXPECT_THAT(verify_export(file, keys).problem, HasSubstr("at most 16384"));
}

TEST_P(Verify, LinesAreTakenInOrderAcrossBatches) {
  constexpr int kOmissions = 10'000;
  const auto before = std::ssize(lines_of(ok(exported()))) - 1;
  const auto with_omissions = [&](int malformed) {
    const auto add = [&](Lines& lines) {
      for (int i = 1; i <= kOmissions; ++i) {
        const std::string run = i == malformed ? "" : evidence::format_id(i);
        lines.push_back({{"omission", {{"runId", run}, {"reason", "OMISSION_REASON_HELD"}}}});
      }
    };
    const ExportReport report = verified(changed(ok(exported()), add, true));
    EXPECT_TRUE(report.signature_holds);
    return std::tuple(report.conclusion, report.line, report.omissions);
  };
  EXPECT_EQ(with_omissions(0), std::tuple(kHolds, 0, kOmissions));
  EXPECT_EQ(with_omissions(100), std::tuple(kFails, before + 100, 99));
  EXPECT_EQ(with_omissions(9'000), std::tuple(kFails, before + 9'000, 8'999));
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
  EXPECT_EQ(verified(file).conclusion, kHolds);
  EXPECT_EQ(verified(file, receipt).conclusion, kFails);
  EXPECT_THAT(verified(file, receipt).problem, HasSubstr("gives its player no entry"));
  win("bob");
  EXPECT_THAT(verified(file, latest_run("bob").receipt()).about_receipt,
              HasSubstr("newer than the export"));
  EXPECT_EQ(verified(ok(exported("shapes.weekly")), receipt).conclusion, kUnreadable);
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
  EXPECT_EQ(std::tuple(verified(file).conclusion, verified(file).entries, verified(file).omissions,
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
  EXPECT_EQ(std::tuple(verified(file, receipt).conclusion, verified(file).moves),
            std::tuple(kHolds, 4));
  file[file.find("\"levelIds\":[\"") + 13] = 'x';
  EXPECT_THAT(verified(file).problem, HasSubstr("not the day's next"));
}

TEST_P(Verify, ABrokenFileIsNeverVerified) {
  const std::string file = ok(exported());
  for (std::size_t size = 0; size + 1 < file.size(); size += 97)
    ASSERT_NE(verified(file.substr(0, size)).conclusion, kHolds) << size;
  for (std::size_t at = 0; at < file.size(); at += 53) {
    std::string flipped = file;
    flipped[at] ^= 1;
    ASSERT_NE(verified(flipped).conclusion, kHolds) << at;
  }
  EXPECT_EQ(verified(file + "{}").conclusion, kFails);
  for (const std::string& other :
       {std::string(), std::string("rank,name\n"), std::string(99'999, '['), "\xFF\xFE" + file})
    EXPECT_EQ(verified(other).conclusion, kUnreadable);
}

TEST_P(Verify, TheServerFindsAndVoidsARunThatNoLongerHolds) {
  write_database(server).run("UPDATE moves SET time = time + 1 WHERE turn = 9");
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
