#include "cli/serve/key_sources.h"
#include "support/exports.h"
#include "support/issuer.h"
#include "support/programs.h"
#include "support/test_server.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

// The built commands, against a server whose clock starts on the Friday of the manual's cup.
class PlaylistCommands : public testing::Test {
 protected:
  // The blocks of shell under a heading of the manual.
  static Words recipe(const std::string& heading) {
    std::string section = contents_of("docs/playlists.md");
    section = section.substr(section.find("### " + heading + "\n"));
    section = section.substr(0, section.find("\n##"));
    Words blocks;
    for (std::size_t at = 0; (at = section.find("```sh\n", at)) != std::string::npos;) {
      at += 6;
      blocks.push_back(section.substr(at, section.find("```", at) - at));
    }
    return blocks;
  }

  // In the folder that holds the server's data.
  [[nodiscard]] std::unique_ptr<Process> start(const std::string& script) const {
    const std::string prelude = R"(set -euo pipefail; cd "$1"; program=$2 server=$3
        stonecutter() { if [[ $1 == level ]]; then "$program" "$@"; else "$program" "$@" --server "$server"; fi; }
    )";
    return std::make_unique<Process>(
        Words{"/bin/bash", "-c", prelude + script, "recipe", server.folder() / "",
              built("stonecutter"), server.url(Protocol::kHttp)},
        "", Words{path_variable()});
  }
  [[nodiscard]] Exit run(const std::string& script) const { return start(script)->wait(); }
  [[nodiscard]] Exit create_from(const std::string& file) const {
    return stonecutter({"playlist", "create", file, "--server", server.url(Protocol::kHttp),
                        "--admin-token-file", server.folder() / "data/admin.token"});
  }
  std::string output_of(const std::string& script) const {  // NOLINT(modernize-use-nodiscard)
    const Exit exit = run(script);
    EXPECT_EQ(exit.status, 0) << script << exit.err;
    return exit.out;
  }

  [[nodiscard]] Result<v1::GetCurrentLevelResponse> look(const std::string& token,
                                                         const std::string& playlist) const {
    return server.channel(Protocol::kHttp)
        .call<v1::GetCurrentLevelResponse>(
            "PlayService/GetCurrentLevel",
            parse<v1::GetCurrentLevelRequest>(R"({"gameName": "birds", "playlist": ")" + playlist +
                                              "\"}"),
            token);
  }
  // At a person's pace.
  v1::Progress win(const std::string& token, const std::string& playlist, int times) {
    v1::Progress progress = ok(look(token, playlist)).progress();
    while (times-- > 0) {
      server.clock().advance(1min);
      auto request =
          parse<v1::SubmitMoveRequest>(R"({"gameName": "birds", "playlist": ")" + playlist + "\"}");
      request.set_turn(progress.turn());
      *request.mutable_move() = server.win(progress.level());
      progress = ok(server.channel(Protocol::kHttp)
                        .call<v1::SubmitMoveResponse>("PlayService/SubmitMove", request, token))
                     .progress();
    }
    return progress;
  }

  TempFolder files;
  TestServer server{[this](cli::ServerOptions& options) {
    options.service.identity_provider = {
        cli::keys_in_file(files.write("keys.json", jwks_of({0}))), "studio", {"game"}};
  }};
};

TEST_F(PlaylistCommands, TheManualsTutorialCanBeRunTwice) {
  const std::string script = recipe("A tutorial").at(0);
  output_of(script);
  EXPECT_THAT(run(script).err, HasSubstr("birds tutorial: already there"));
  const v1::Progress last = win(server.token(), "tutorial", 5);
  EXPECT_EQ(std::tuple(last.phase(), last.levels_beaten(), last.assist()),
            std::tuple(v1::PHASE_FINISHED, 5, true));
  EXPECT_THAT(
      output_of("stonecutter playlist list"),
      testing::AllOf(HasSubstr(R"("levelCount":5)"), testing::Not(HasSubstr(last.level().id()))));
  EXPECT_THAT(run("stonecutter playlist show tutorial | stonecutter playlist update -").err,
              HasSubstr("already so"));
  EXPECT_EQ(output_of("stonecutter catalogue export --private | jq .id | sort"),
            output_of("jq .id tutorial.jsonl | sort"));
  EXPECT_EQ(output_of("stonecutter catalogue export"), "");
  EXPECT_THAT(run("stonecutter catalogue import tutorial.jsonl").err,
              HasSubstr("5 already secret, for a playlist to name: an import does not change"));
  EXPECT_EQ(output_of("stonecutter catalogue levels --imported | jq .id | sort"),
            output_of("jq .id tutorial.jsonl | sort"));
  EXPECT_EQ(output_of("stonecutter catalogue levels --reserve"), "");
  win(server.token("second"), "tutorial", 2);
  const Exit drop_out = run("stonecutter playlist drop-out tutorial | jq -j .reached");
  EXPECT_EQ(drop_out.out, "22211");
  EXPECT_THAT(drop_out.err, HasSubstr("2 began and 1 finished"));
  EXPECT_THAT(output_of("stonecutter playlist close tutorial"), HasSubstr("PLAYLIST_STATE_ENDED"));
}

TEST_F(PlaylistCommands, TheManualsEndlessHasThreeTriesAndABoardThatVerifies) {
  server.stock(v1::GAME_BIRDS, 2);
  output_of(recipe("Endless with three tries").at(0));
  EXPECT_EQ(ok(look(server.token(), "three-tries")).progress().tries_left(), 3);
  files.write("keys", keys_at(server.url(Protocol::kHttp)));
  const std::string board =
      files.write("board", output_of("stonecutter board export birds.playlist.three-tries"));
  const Exit verified =
      Process({built("stonecutter-verify"), board, "--keys", files / "keys", "--json"}).wait();
  EXPECT_EQ(verified.status, 0) << verified.err;
  EXPECT_EQ(nlohmann::json::parse(verified.out)["entries"], 1);
}

TEST_F(PlaylistCommands, TheManualsDailyTurnsAtFourInTokyo) {
  const auto replacement = parse<v1::Level>(
      lines_of(output_of(recipe("A daily that turns at 04:00 in Tokyo").at(0))).back());
  const std::string tomorrow = output_of("stonecutter playlist preview tokyo");
  EXPECT_THAT(tomorrow, HasSubstr(replacement.id()));
  server.clock().advance(11h - 1ms);
  EXPECT_THAT(tomorrow,
              testing::Not(HasSubstr(ok(look(server.token(), "tokyo")).progress().level().id())));
  server.clock().advance(1ms);
  EXPECT_THAT(lines_of(tomorrow).at(0),
              HasSubstr(ok(look(server.token(), "tokyo")).progress().level().id()));
  EXPECT_THAT(output_of("stonecutter board list"), HasSubstr("birds.playlist.tokyo.2027-01-16"));
}

TEST_F(PlaylistCommands, TheManualsCupPaysItsTopThree) {
  const Words steps = recipe("A weekend cup");
  output_of(steps.at(0));
  const auto paying = start("exec 2>&1\n" + steps.at(1));
  EXPECT_THAT(paying->read_line(), HasSubstr("waiting"));
  server.clock().advance(9h);
  EXPECT_THAT(refusal(look(server.token("guest"), "weekend-cup")), HasSubstr("IDENTITY_REQUIRED"));
  for (int wins = 1; wins <= 4; ++wins) {
    v1::SignInRequest request;
    request.set_identity_token(identity_token("customer " + std::to_string(wins)));
    win(ok(server.visitor(Protocol::kHttp).sign_in(request)).token(), "weekend-cup", wins);
  }
  server.clock().advance(63h);
  const Exit paid = paying->wait();
  EXPECT_EQ(paid.status, 0);
  EXPECT_THAT(
      paid.out,
      testing::EndsWith(
          "pay customer 4 for place 1\npay customer 3 for place 2\npay customer 2 for place 3\n"));
}

TEST_F(PlaylistCommands, AFileIsReadAsPeopleSaveItAndEachMistakeHasItsLine) {
  server.stock(v1::GAME_BIRDS, 1);
  const std::string file = files.write(
      "all.json",
      "\xEF\xBB\xBF// Ours\r\n[\r\n"
      R"({"name": "a", "gameName": "birds", "window": {}, "timeZone": "Mars/Olympus"},)"
      "\r\n"
      R"({"name": "b", "game": "GAME_BIRDS", "window": {}, "format": {"tries": "3",},},)"
      "\r\n"
      R"({"name": "c", "gameName": "birds"},)"
      "\r\n]\r\n");
  const Exit mixed = create_from(file);
  EXPECT_EQ(mixed.status, 1);
  EXPECT_THAT(mixed.err,
              HasSubstr(R"(all.json:3: playlist 1: timeZone: "Mars/Olympus" is not a zone)"));
  EXPECT_THAT(mixed.err, HasSubstr("all.json:5: playlist 3: must have one of"));
  EXPECT_EQ(parse<v1::Playlist>(mixed.out).format().tries(), 3);
  for (const auto& [text, problem] : std::vector<std::pair<std::string, std::string>>{
           {R"({"startTime": "2027-01-08 17:00"})", "startTime: must be a time such as"},
           {R"({"startTime": "2027-02-30T00:00:00Z"})", "startTime: must be a time such as"},
           {R"({"endTime": {"seconds": 5}})", "endTime: must be a time such as"},
           {R"({"format": {"trys": 1}})", "format.trys: unknown field"},
           {R"({"fresh": {}, "window": {}})", "window: cannot be given with fresh"},
           {"", "holds no playlist"}})
    EXPECT_THAT(create_from(files.write("bad", text)).err, HasSubstr(problem));
}

}  // namespace
}  // namespace stonecutter::test
