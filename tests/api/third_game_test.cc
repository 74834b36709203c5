// A game that no shared code has heard of.
#include <nlohmann/json.hpp>

#include "evidence/timestamps.h"
#include "support/database.h"
#include "support/exports.h"
#include "support/sums_game.h"
#include "support/test_server.h"
#include "wire/codec/json.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;

constexpr const char* kUnavailable = "CODE_UNAVAILABLE GAME_UNAVAILABLE";

class ThirdGame : public OverBothProtocols {
 protected:
  template <typename Response, typename Request>
  Result<Response> call(const std::string& method, const std::string& json,
                        const std::string& player = "amy") {
    const std::string token =
        method.starts_with("Admin") ? server.admin_token() : server.token(player);
    return server.channel(GetParam()).call<Response>(method, parse<Request>(json), token);
  }

  Result<v1::GetCurrentLevelResponse> current(const std::string& members,
                                              const std::string& player = "amy") {
    return call<v1::GetCurrentLevelResponse, v1::GetCurrentLevelRequest>(
        "PlayService/GetCurrentLevel", "{" + members + "}", player);
  }

  [[nodiscard]] std::string key() const {
    return R"("gameName": "sums", "mode": )" + std::to_string(mode);
  }

  v1::Progress progress(const std::string& player = "amy") {
    return ok(current(key(), player)).progress();
  }

  Result<v1::SubmitMoveResponse> submit(const std::string& move, const std::string& player = "amy",
                                        int turn = 0) {
    if (turn == 0) turn = progress(player).turn();
    return call<v1::SubmitMoveResponse, v1::SubmitMoveRequest>(
        "PlayService/SubmitMove",
        "{" + key() + R"(, "turn": )" + std::to_string(turn) + R"(, "move": )" + move + "}",
        player);
  }

  static std::string text(const std::string& attempt) {
    return R"({"custom": {"text": ")" + attempt + R"("}})";
  }

  v1::SubmitMoveResponse win(const std::string& player = "amy") {
    return ok(
        submit(text(SumsGame::solution_of(progress(player).level().custom().text())), player));
  }

  Result<v1::ImportLevelsResponse> import_level(const std::string& level) {
    return call<v1::ImportLevelsResponse, v1::ImportLevelsRequest>(
        "AdminService/ImportLevels", R"({"levels": [)" + level + "]}");
  }

  // Sums from 10 up, each of difficulty 100.
  void stock(int count) {
    for (int sum = 10; sum < 10 + count; ++sum) {
      const std::string level = std::to_string(sum);
      ok(import_level(R"({"custom": {"gameName": "sums", "text": " )" + level +
                      R"("}, "difficulty": 100, "solution": )" +
                      text(SumsGame::solution_of(level)) + "}"));
    }
  }

  v1::Run latest_run() {
    return ok(call<v1::ListRunsResponse, v1::ListRunsRequest>("PlayService/ListRuns",
                                                              "{" + key() + "}"))
        .runs(0);
  }

  Result<std::string> exported(const std::string& board) {
    return export_text(server.visitor(GetParam()), board);
  }

  evidence::ExportReport verified(const std::string& file, const std::string& receipt = {}) {
    return verify_export(file, keys_at(server.url(Protocol::kHttp)), receipt,
                         {game.parts().export_reader});
  }

  void expect_verified(const std::string& board, int entries, int moves) {
    const evidence::ExportReport report = verified(ok(exported(board)), latest_run().receipt());
    EXPECT_EQ(std::tuple(report.problem, report.entries, report.moves),
              std::tuple("", entries, moves));
    const auto by_server = ok(call<v1::VerifyBoardResponse, v1::VerifyBoardRequest>(
        "AdminService/VerifyBoard", R"({"board": ")" + board + R"("})"));
    EXPECT_EQ(std::pair(by_server.entry_count(), by_server.failure_count()), std::pair(entries, 0));
  }

  v1::Race start_race() {
    const v1::Race race = ok(call<v1::CreateRaceResponse, v1::CreateRaceRequest>(
                                 "RaceService/CreateRace", R"({"gameName": "sums", "size": 2})"))
                              .race();
    mode = v1::MODE_RACE;
    return ok(server.player(GetParam(), "zed").join_race(race.code()));
  }

  void restart_without_it() {
    server.restart([&] { server.options().service.games.pop_back(); });
  }

  SumsGame game;
  v1::Mode mode = v1::MODE_ENDLESS;
  TestServer server{
      [&](cli::ServerOptions& options) { options.service.games.push_back(game.parts()); }};
};

RUN_OVER_BOTH_PROTOCOLS(ThirdGame);

TEST_P(ThirdGame, IsListedWithWhatItCanDo) {
  const auto listed =
      ok(call<v1::ListGamesResponse, v1::ListGamesRequest>("LevelService/ListGames", "{}"));
  ASSERT_EQ(listed.games_size(), 3);
  EXPECT_SAME(listed.games(0), parse<v1::GameInfo>(R"({"game": "GAME_BIRDS", "gameName": "birds",
      "title": "Birds", "rulesVersion": 1, "canGenerate": true, "canSolve": true, "canRate": true,
      "canDraw": true})"));
  EXPECT_SAME(listed.games(2), parse<v1::GameInfo>(R"({"game": "GAME_CUSTOM", "gameName": "sums",
      "title": "Sums", "rulesVersion": 3, "canGenerate": true})"));
}

TEST_P(ThirdGame, ANameStandsForAnyGameAndMustAgreeWithItsValue) {
  server.stock(v1::GAME_BIRDS, 1);
  stock(1);
  EXPECT_SAME(ok(current(R"("gameName": "birds")")), ok(current(R"("game": "GAME_BIRDS")")));
  EXPECT_SAME(ok(current(R"("gameName": "sums", "game": "GAME_CUSTOM")")), ok(current(key())));
  for (const char* members : {R"("gameName": "chess")", R"("game": "GAME_CUSTOM")",
                              R"("gameName": "sums", "game": "GAME_BIRDS")",
                              R"("gameName": "birds", "game": "GAME_CUSTOM")"})
    EXPECT_EQ(refusal(current(members)), invalid("gameName")) << members;
  EXPECT_THAT(current(R"("gameName": "chess")").error().message, HasSubstr("birds, shapes, sums"));
  EXPECT_EQ(refusal(server.visitor(GetParam()).export_board("chess.daily", nullptr)),
            invalid("board"));
}

TEST_P(ThirdGame, AnImportedLevelNeedsWhatTheGameCannotWorkOut) {
  const std::string level = R"({"custom": {"gameName": "sums", "text": "12"})";
  const auto problem = [&](const std::string& rest) {
    return import_level(level + rest).error().message;
  };
  EXPECT_THAT(problem(R"(, "difficulty": 5})"), HasSubstr("the game sums cannot solve"));
  EXPECT_THAT(problem(R"(, "solution": )" + text("9 3") + "}"), HasSubstr("cannot rate"));
  EXPECT_THAT(problem(R"(, "difficulty": 5, "solution": )" + text("9 2") + "}"),
              HasSubstr("does not win"));
  EXPECT_THAT(problem(R"(, "difficulty": 5, "solution": )" + text("9 2 1") + "}"),
              HasSubstr("all the points"));
  EXPECT_EQ(refusal(import_level(R"({"custom": {"gameName": "sums", "text": "x"}})")),
            invalid("levels[0].custom.text"));
  EXPECT_EQ(refusal(import_level(R"({"custom": {"gameName": "chess"}})")),
            invalid("levels[0].custom.gameName"));
  const v1::ImportResult added =
      ok(import_level(level + R"(, "difficulty": 5, "solution": )" + text("9 3") + "}")).results(0);
  EXPECT_EQ(std::tuple(added.game(), added.game_name(), added.difficulty()),
            std::tuple(v1::GAME_CUSTOM, "sums", 5));
}

TEST_P(ThirdGame, PlaysARunWhoseBoardVerifies) {
  stock(1);
  EXPECT_SAME(progress().level().custom(),
              parse<v1::CustomLevel>(R"({"gameName": "sums", "text": "10"})"));
  EXPECT_EQ(refusal(submit(text("ten"))), invalid("move.custom.text"));
  EXPECT_EQ(refusal(submit(text(std::string(16'385, ' ')))), invalid("move.custom.text"));
  EXPECT_EQ(refusal(submit(R"({"shot": {}})")), invalid("move.shot"));
  EXPECT_EQ(progress().turn(), 1);

  EXPECT_EQ(win().outcome().points(), 100);
  EXPECT_SAME(ok(submit(text("3"))).outcome(), parse<v1::Outcome>(
                                                   R"({"played": {"custom": {"text": "3"}},
                      "custom": {"detail": "7 left", "rulesVersion": 3}})"));
  const v1::Outcome half = ok(submit(text("4 4 2"))).outcome();
  EXPECT_EQ(std::pair(half.points(), half.custom().percent()), std::pair(40, 50));
  EXPECT_TRUE(ok(submit(text("4 4 2"), "amy", 3)).replayed());
  for (int i = 0; i < 3; ++i) win();
  ok(submit(R"({"skip": {}})"));
  EXPECT_EQ(ok(submit(R"({"robot": {}})")).outcome().played().custom().text(), "9 1");
  ok(submit(R"({"resign": {}})"));
  EXPECT_EQ(std::tuple(latest_run().game_name(), latest_run().score()), std::tuple("sums", 520));

  expect_verified("sums.all-time", 1, 9);
  expect_verified("sums.weekly", 1, 9);
  std::string file = ok(exported("sums.all-time"));
  const auto header = nlohmann::json::parse(file.substr(0, file.find('\n')))["header"];
  EXPECT_EQ((std::pair<int, int>(header["formatVersion"], header["rulesVersion"])),
            std::pair(2, 3));
  EXPECT_EQ(verify_export(file, keys_at(server.url(Protocol::kHttp))).conclusion,
            evidence::ExportReport::Conclusion::kUnreadable);
  file.replace(file.find("4 4 2"), 5, "4 4 1");
  EXPECT_EQ(verified(file).turn, 3);
}

TEST_P(ThirdGame, PlaysADailyWhoseBoardVerifies) {
  mode = v1::MODE_DAILY;
  EXPECT_SAME(progress().level(), progress("zed").level());
  for (int i = 0; i < 10; ++i) win();
  EXPECT_EQ(progress().phase(), v1::PHASE_FINISHED);
  const std::string board =
      "sums.daily." + evidence::format_day(evidence::day_of(server.clock().now()));
  EXPECT_EQ(refusal(exported(board)), "CODE_FAILED_PRECONDITION NOT_YET_PUBLIC");
  server.clock().advance(std::chrono::days(1));
  expect_verified(board, 1, 10);
}

TEST_P(ThirdGame, PlaysARaceWhoseBoardVerifies) {
  stock(5);
  const v1::Race race = start_race();
  EXPECT_EQ(std::pair(race.game(), race.game_name()),
            std::pair(v1::GAME_CUSTOM, std::string("sums")));
  server.clock().advance(std::chrono::seconds(5));
  ok(submit(text("1")));
  for (int i = 0; i < 5; ++i) win();
  ok(submit(R"({"resign": {}})", "zed"));

  const v1::Race result =
      ok(server.player(GetParam(), "zed")
             .get_race(parse<v1::GetRaceRequest>(R"({"raceId": ")" + race.id() + R"("})")))
          .race();
  EXPECT_EQ(
      evidence::time_of(result.racers(0).last_win_time()) - evidence::time_of(result.start_time()),
      6 * std::chrono::milliseconds(700));
  expect_verified("sums.race." + race.id(), 2, 7);
}

TEST_P(ThirdGame, IsStockedByTheGeneratorOnlyIfItCanGenerate) {
  server.restart([&] {
    server.options().service = {.games = {game.parts()}, .rate_limit = false, .stock = {0, 0, 0}};
    game.tools.draft = nullptr;
  });
  EXPECT_EQ(refusal(current(key())), "CODE_UNAVAILABLE CATALOGUE_EMPTY");
  EXPECT_THAT(current(R"("gameName": "sums", "mode": "MODE_DAILY")").error().message,
              HasSubstr("the game sums cannot generate"));
  const SumsGame generating;
  server.restart([&] { server.options().service.games = {generating.parts()}; });
  EXPECT_TRUE(win().outcome().won());
  server.restart([&] { server.options().service.games = {game.parts()}; });
}

TEST_P(ThirdGame, CheckMoveTakesItsPublicLevelsByIdAlone) {
  stock(1);
  const auto check = [&](const std::string& level) {
    return call<v1::CheckMoveResponse, v1::CheckMoveRequest>(
        "LevelService/CheckMove", R"({"level": )" + level + R"(, "move": )" + text("9 1") + "}");
  };
  EXPECT_TRUE(ok(check(R"({"id": ")" + progress().level().id() + R"("})")).outcome().won());
  EXPECT_EQ(refusal(check(R"({"custom": {"gameName": "sums", "text": "10"}})")),
            invalid("level.id"));
  mode = v1::MODE_DAILY;
  EXPECT_EQ(refusal(check(wire::to_json(progress().level()))), "CODE_NOT_FOUND NOT_FOUND level.id");
}

TEST_P(ThirdGame, WithoutItItsDataIsStillReadAndErasedAndItsRacesEnd) {
  server.stock(v1::GAME_BIRDS, 1);
  stock(5);
  win();
  const v1::Run run = latest_run();
  const v1::Race race = start_race();
  restart_without_it();

  mode = v1::MODE_ENDLESS;
  EXPECT_EQ(refusal(current(key())), kUnavailable);
  EXPECT_EQ(refusal(submit(text("9 1"), "amy", 2)), kUnavailable);
  EXPECT_EQ(verified(ok(exported("sums.all-time")), run.receipt()).problem, "");
  EXPECT_EQ(refusal(current(R"("gameName": "birds")")), "ok");
  EXPECT_SAME(latest_run(), run);

  Client amy = server.player(GetParam(), "amy");
  const auto entries = [&] {
    return ok(amy.list_entries(parse<v1::ListEntriesRequest>(R"({"board": "sums.all-time"})")))
        .total_size();
  };
  EXPECT_EQ(entries(), 1);
  EXPECT_EQ(ok(call<v1::GetReplayResponse, v1::GetReplayRequest>(
                   "LeaderboardService/GetReplay", R"({"runId": ")" + run.id() + R"("})"))
                .levels(0)
                .custom()
                .game_name(),
            "sums");
  server.clock().advance(std::chrono::minutes(6));
  const v1::ExportPlayerResponse all = ok(amy.export_player());
  ASSERT_EQ(all.histories_size(), 3);
  EXPECT_EQ(all.histories(2).game_name(), "sums");
  EXPECT_EQ(all.histories(2).races(0).state(), v1::RACE_STATE_FINISHED);
  ok(amy.delete_player());
  EXPECT_EQ(entries(), 0);
}

TEST_P(ThirdGame, KeepsItsDataWhenItComesBackAtAnotherPlaceInTheList) {
  stock(1);
  win();
  const v1::Progress before = progress();
  restart_without_it();
  const SumsGame other("other");
  server.restart([&] { server.options().service.games = {other.parts(), game.parts()}; });
  EXPECT_SAME(progress(), before);
  expect_verified("sums.all-time", 1, 1);
  server.restart([&] { server.options().service.games = {game.parts()}; });
}

TEST_P(ThirdGame, RowsOfAGameWithNoNameStopNeitherTheStartNorTheFeed) {
  const auto add_rows = [&](int number) {
    store::SqliteConnection database = write_database(server);
    for (const int purpose : {1, 3}) {
      database.run("INSERT INTO levels VALUES (?1, ?1, 99, 10, 0, ?2, 0, 0, x'', 0, 0, 0)",
                   number + purpose, purpose);
      database.run("INSERT INTO changes (kind, subject) VALUES (1, ?1)", number + purpose);
    }
    database.run("INSERT INTO plays VALUES (99, ?1, 1, 1)", number / 1'000);
    database.run(
        "INSERT INTO scores VALUES (?1, (20000 << 32) + (3 << 16) + 99, 1, ?1, 1, 1, 1, 99, 1)",
        number);
  };
  server.restart([&] { add_rows(1'000); });
  add_rows(2'000);
  stock(1);
  EXPECT_TRUE(win().outcome().won());
  EXPECT_EQ(ok(call<v1::GetCatalogueStatsResponse, v1::GetCatalogueStatsRequest>(
                   "AdminService/GetCatalogueStats", "{}"))
                .games(2)
                .bands(2)
                .wins(),
            1);
  EXPECT_EQ(
      ok(call<v1::ListBoardsResponse, v1::ListBoardsRequest>("LeaderboardService/ListBoards", "{}"))
          .boards_size(),
      12);
}

TEST(Games, ThatCannotBeServedTogetherStopTheStart) {
  for (const auto& [name, why] : {std::pair("birds", "two games are called birds"),
                                  {"Sums", "a-z"},
                                  {"a.b", "a-z"},
                                  {"", "1 to 32"}}) {
    const SumsGame game(name);
    const auto start = [&] {
      const TestServer server(
          [&](cli::ServerOptions& options) { options.service.games.push_back(game.parts()); });
    };
    EXPECT_THAT(start, testing::ThrowsMessage<std::runtime_error>(HasSubstr(why)));
  }
}

}  // namespace
}  // namespace stonecutter::test
