// Plays a little of everything, and writes a folder for tests/formats/.
#include <fstream>
#include <iostream>

#include <nlohmann/json.hpp>

#include "store/sqlite/backup.h"
#include "support/exports.h"
#include "support/learner.h"
#include "support/programs.h"
#include "support/raw_http.h"
#include "support/sums_game.h"
#include "support/test_server.h"
#include "wire/codec/json.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using Json = nlohmann::ordered_json;

class Recorder {
 public:
  void play() {
    for (const v1::Game game : {v1::GAME_BIRDS, v1::GAME_SHAPES}) {
      server_.stock(game, 2);
      for (const char* name : {"Zoë", "bob", "banned", "deleted"})
        play(name, game, v1::MODE_ENDLESS, 2);
    }
    play("Zoë", v1::GAME_BIRDS, v1::MODE_DAILY, 1);
    for (const char* name : {"Zoë", "bob"})
      race_ =
          ok(as(name).find_race(parse<v1::FindRaceRequest>(R"({"game": "GAME_BIRDS"})"))).race();
    server_.clock().advance(5s);
    play("Zoë", v1::GAME_BIRDS, v1::MODE_RACE, 5);
    ok(as("bob").leave_race());
    ok(as("bob").create_race(v1::GAME_SHAPES));
    play_playlist();
    close_playlist();
    play_studios_game();
    play_studios_playlist();
    ok(as("bob").create_link_code());
    ok(as("deleted").delete_player());
    ask("AdminService/BanPlayer", server_.admin_token(),
        {{"playerId", ok(as("banned").get_player()).id()}, {"reason", "an example"}});
    support_token_ = ask("AdminService/CreateAdminToken", server_.admin_token(),
                         {{"name", "desk"}, {"role", "ADMIN_ROLE_SUPPORT"}})["token"];
    ask("AdminService/RotateKeys", server_.admin_token(), Json::object());
  }

  void write(const std::filesystem::path& folder) {
    wait_for_learner_in(server_.folder() / "data");
    std::filesystem::create_directories(folder);
    std::ofstream calls(folder / "calls.jsonl");
    const auto record = [&](const std::string& method, const std::string& token,
                            const Json& request) {
      const Json reply = ask(method, token.empty() ? server_.admin_token() : token, request);
      calls << Json{{"method", method}, {"token", token}, {"request", request}, {"reply", reply}}
            << '\n';
    };
    for (const char* name : {"Zoë", "bob", "banned"}) {
      record("PlayerService/ExportPlayer", server_.token(name), Json::object());
      record("PlayService/ListRuns", server_.token(name), {{"game", "GAME_SHAPES"}});
    }
    record("RaceService/GetRace", server_.token("bob"), Json::object());
    record("RaceService/GetRace", server_.token("bob"), {{"code", race_.code()}});
    for (const char* board : {"birds.all-time", "shapes.weekly", "birds.daily", "birds.rating"})
      record("LeaderboardService/ListEntries", "", {{"board", board}});
    record("LevelService/ListPlaylists", "", Json::object());
    record("LeaderboardService/ListEntries", "", {{"board", "birds.playlist.cup"}});
    record("AdminService/ExportLevels", "", {{"game", "GAME_SHAPES"}});
    record("PlayService/ListRuns", server_.token("Zoë"), {{"gameName", "sums"}});
    record("PlayService/ListRuns", server_.token("bob"),
           {{"gameName", "sums"}, {"playlist", "campaign"}});
    record("LeaderboardService/ListEntries", "", {{"board", "sums.all-time"}});
    record("AdminService/ListBoardResults", support_token_, {{"board", "sums.playlist.campaign"}});
    record("AdminService/GetPlaylistDropOut", "", {{"name", "campaign"}});
    record("AdminService/ListLevelStats", "", {{"gameName", "sums"}});
    record("AdminService/FindPlayers", support_token_, {{"text", "zoe"}});
    record("AdminService/ExportMoves", "", Json::object());
    record("AdminService/ListAuditEvents", "", Json::object());

    std::ofstream(folder / "keys.json") << keys_at(server_.url(Protocol::kHttp));
    const auto export_board = [&](const char* name, const std::string& board) {
      std::ofstream(folder / name) << ok(export_text(as("bob"), board));
    };
    export_board("board.jsonl", "birds.race." + race_.id());
    export_board("playlist.jsonl", "shapes.playlist.closed");
    export_board("studio.jsonl", "sums.all-time");
    export_board("studio-playlist.jsonl", "sums.playlist.campaign");
    store::SqliteConnection database(server_.folder() / "data/stonecutter.db",
                                     store::SqliteConnection::Access::kRead);
    store::DraftFile backup(folder / "data.backup");
    store::write_backup(database, backup.path());
    backup.publish();
  }

 private:
  [[nodiscard]] Client as(const std::string& name) const {
    return server_.player(Protocol::kHttp, name);
  }

  void play(const std::string& name, v1::Game game, v1::Mode mode, int wins) const {
    Client client = as(name);
    v1::Progress progress = ok(client.get_current_level(game, mode));
    progress = ok(client.submit_move(game, progress.turn(), miss(game), mode)).progress();
    while (wins-- > 0)
      progress = ok(client.submit_move(game, progress.turn(), server_.win(progress.level()), mode))
                     .progress();
  }

  void play_playlist() const {
    const Json key{{"gameName", "birds"}, {"playlist", "cup"}};
    ask("AdminService/CreatePlaylist", server_.admin_token(), Json::parse(R"({"playlist": {
        "name": "cup", "gameName": "birds", "fresh": {"count": 2, "maxDifficulty": 300}, "runs": 2,
        "format": {"skips": true}, "endTime": "2027-01-18T08:00:00Z", "timeZone": "Asia/Tokyo"}})"));
    const Json levels =
        ask("AdminService/PreviewPlaylist", server_.admin_token(), {{"name", "cup"}})["levels"];
    for (int turn = 1;
         const Json& move : {Json{{"skip", Json::object()}}, levels[1]["solution"],
                             Json{{"restart", Json::object()}}, levels[0]["solution"]}) {
      Json request = key;
      request.update({{"turn", turn++}, {"move", move}});
      ask("PlayService/SubmitMove", server_.token("bob"), request);
    }
  }

  void close_playlist() const {
    ask("AdminService/CreatePlaylist", server_.admin_token(), Json::parse(R"({"playlist": {
        "name": "closed", "gameName": "shapes", "window": {}, "format": {"tries": 3},
        "repeat": "REPEAT_WEEKLY", "timeZone": "America/Los_Angeles"}})"));
    Json request{{"gameName", "shapes"}, {"playlist", "closed"}};
    const auto level = parse<v1::Level>(
        ask("PlayService/GetCurrentLevel", server_.token("Zoë"), request)["progress"]["level"]
            .dump());
    request.update({{"turn", 1}, {"move", Json::parse(wire::to_json(server_.win(level)))}});
    ask("PlayService/SubmitMove", server_.token("Zoë"), request);
    ask("AdminService/ClosePlaylist", server_.admin_token(), {{"name", "closed"}});
  }

  // Returns their ids.
  [[nodiscard]] Json import_sums(std::initializer_list<const char*> sums, Json request) const {
    for (const char* sum : sums) {
      request["levels"].push_back({{"custom", {{"gameName", "sums"}, {"text", sum}}},
                                   {"solution", custom_try(SumsGame::solution_of(sum))},
                                   {"difficulty", 100}});
    }
    Json ids;
    const Json reply = ask("AdminService/ImportLevels", server_.admin_token(), request);
    for (const Json& result : reply["results"]) ids.push_back(result["id"]);
    return ids;
  }

  static Json custom_try(const std::string& text) { return {{"custom", {{"text", text}}}}; }

  // A miss, a win that earns half, and a full win.
  void play_sums(const std::string& name, Json request) const {
    const std::string token = server_.token(name);
    Json progress = ask("PlayService/GetCurrentLevel", token, request)["progress"];
    const auto level = [&] { return progress["level"]["custom"]["text"].get<std::string>(); };
    const auto submit = [&](const std::string& text) {
      request.update({{"turn", progress["turn"]}, {"move", custom_try(text)}});
      progress = ask("PlayService/SubmitMove", token, request)["progress"];
    };
    submit("1");
    submit(std::string(std::stoul(level()), '1'));
    submit(SumsGame::solution_of(level()));
  }

  void play_studios_game() const {
    std::ignore = import_sums({"11", "12", "13"}, Json::object());
    for (const char* name : {"Zoë", "bob"}) play_sums(name, {{"gameName", "sums"}});
    ok(as("Zoë").submit_move("sums", 4, parse<v1::Move>(R"({"resign": {}})")));
  }

  void play_studios_playlist() const {
    Json playlist{{"name", "campaign"}, {"gameName", "sums"}, {"endTime", "2027-02-01T00:00:00Z"}};
    playlist["fixed"]["levelIds"] = import_sums({"21", "22"}, {{"private", true}});
    ask("AdminService/CreatePlaylist", server_.admin_token(), {{"playlist", playlist}});
    play_sums("bob", {{"gameName", "sums"}, {"playlist", "campaign"}});
    ask("AdminService/ClosePlaylist", server_.admin_token(), {{"name", "campaign"}});
  }

  Json ask(const std::string& method, const std::string& token,
           const Json& request) const {  // NOLINT(modernize-use-nodiscard)
    const std::string reply = RawHttp(server_.url(Protocol::kHttp))
                                  .send(post(method, request.dump(), bearer(token)))
                                  .reply();
    if (!reply.starts_with("HTTP/1.1 200")) throw std::runtime_error(reply);
    return Json::parse(body_of(reply));
  }

  TempFolder programs_;
  TestServer server_{[this](cli::ServerOptions& options) {
    options.programs.files = {sums_program(programs_, "version: 3, can: []")};
  }};
  v1::Race race_;
  std::string support_token_;
};

}  // namespace
}  // namespace stonecutter::test

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: record_format FOLDER\n";
    return 2;
  }
  stonecutter::test::Recorder recorder;
  recorder.play();
  recorder.write(argv[1]);
}
