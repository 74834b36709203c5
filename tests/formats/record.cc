// Plays a little of everything, and writes a folder for tests/formats/.
#include <fstream>
#include <iostream>

#include <nlohmann/json.hpp>

#include "store/sqlite/backup.h"
#include "support/learner.h"
#include "support/raw_http.h"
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
    ok(as("bob").create_link_code());
    ok(as("deleted").delete_player());
    ask("AdminService/BanPlayer", server_.admin_token(),
        {{"playerId", ok(as("banned").get_player()).id()}, {"reason", "an example"}});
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
    record("AdminService/ListAuditEvents", "", Json::object());

    std::ofstream board(folder / "board.jsonl");
    ok(as("bob").export_board("birds.race." + race_.id(),
                              [&](std::string_view part) { board << part; }));
    std::ofstream closed(folder / "playlist.jsonl");
    ok(as("bob").export_board("shapes.playlist.closed",
                              [&](std::string_view part) { closed << part; }));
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

  Json ask(const std::string& method, const std::string& token,
           const Json& request) const {  // NOLINT(modernize-use-nodiscard)
    const std::string reply = RawHttp(server_.url(Protocol::kHttp))
                                  .send(post(method, request.dump(), bearer(token)))
                                  .reply();
    if (!reply.starts_with("HTTP/1.1 200")) throw std::runtime_error(reply);
    return Json::parse(body_of(reply));
  }

  TestServer server_;
  v1::Race race_;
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
