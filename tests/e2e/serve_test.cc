#include <csignal>

#include <sys/stat.h>

#include "support/messages.h"
#include "support/process.h"
#include "support/programs.h"
#include "support/raw_http.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kSecret = "0123456789abcdef";

Words no_stock() { return {"--band-stock", "0", "--easy-stock", "0", "--race-stock", "0"}; }

class Serve : public testing::Test {
 protected:
  // Expects the start to stop, and returns the one line that says why.
  std::string refused_start(const Words& flags, int status, const Words& environment = {}) {
    Words arguments{"serve", "--data-dir", data, "--http", "127.0.0.1:0", "--grpc", "127.0.0.1:0"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    const Exit exit = stonecutter(arguments, {}, environment);
    EXPECT_EQ(exit.status, status);
    EXPECT_EQ(exit.out, "");
    EXPECT_EQ(lines_of(exit.err).size(), 1) << exit.err;
    return exit.err;
  }

  static int total(const std::string& reports, const std::string& field) {
    return std::stoi(Process({"jq", "--slurp", "map(." + field + ") | add"}, reports).wait().out);
  }

  TempFolder folder;
  std::string data = folder / "data";
};

TEST_F(Serve, TwentyBotsPlayThirtyLevelsOfEachGameAndTheirHistoryOutlastsARestart) {
  std::optional<Serving> server(std::in_place, data, Words{"--rate-limit", "off"});
  const auto bots = [&](const std::string& url, const char* game, const char* levels) {
    const Exit exit = stonecutter(
        {"bot", "--server", url, "--game", game, "--players", "20", "--levels", levels});
    EXPECT_EQ(exit.status, 0) << exit.err;
    return exit.out;
  };
  const auto history = [&] {
    std::string all;
    for (int bot = 1; bot <= 20; ++bot) {
      Client client = ok(Client::connect(server->http));
      all += ok(client.sign_in("stonecutter-bot-1-" + std::to_string(bot))).player().DebugString();
      for (const std::string game :
           {R"({"pageSize": 200, "game": 1})", R"({"pageSize": 200, "game": 2})"}) {
        all += ok(client.list_runs(parse<v1::ListRunsRequest>(game))).DebugString();
        all += ok(client.list_moves(parse<v1::ListMovesRequest>(game))).DebugString();
      }
    }
    return all;
  };
  // Until the generator has made hard levels, a bot would seldom lose.
  for (const char* game : {"birds", "shapes"}) {
    const Exit made = stonecutter({"level", "generate", "--game", game, "--count", "30",
                                   "--min-difficulty", "300", "--max-difficulty", "599"});
    ASSERT_EQ(stonecutter({"catalogue", "import", "-", "--server", server->http,
                           "--admin-token-file", data + "/admin.token"},
                          made.out)
                  .status,
              0);
    const std::string reports = bots(server->grpc, game, "30");
    EXPECT_EQ(total(reports, "wins") + total(reports, "robots"), 600);
    for (const char* kind : {"misses", "skips", "robots", "losses"})
      EXPECT_GT(total(reports, kind), 0) << game << " " << kind;
  }
  const std::string before = history();
  const std::string runs = bots(server->http, "birds", "0");
  server->process.signal(SIGTERM);
  const Exit exit = server->process.wait();
  EXPECT_EQ(exit.status, 0) << exit.err;
  server.emplace(data);
  EXPECT_TRUE(history() == before);
  EXPECT_EQ(bots(server->grpc, "birds", "0"), runs);
}

TEST_F(Serve, AnAcknowledgedMoveSurvivesAKill) {
  for (int turn = 1; turn <= 3; ++turn) {
    const Serving server(data, no_stock());
    Client client = ok(Client::connect(server.grpc));
    ok(client.sign_in(kSecret));
    EXPECT_EQ(ok(client.get_current_level(v1::GAME_BIRDS)).turn(), turn);
    ok(client.submit_move(v1::GAME_BIRDS, turn, skip()));
    server.process.signal(SIGKILL);
  }
}

TEST_F(Serve, SigtermFinishesWhatIsInFlightAndClosesWhatIsIdle) {
  Serving server(data, no_stock());
  Client client = ok(Client::connect(server.grpc));
  const std::string token = ok(client.sign_in(kSecret)).token();
  RawHttp idle(server.http);
  ASSERT_THAT(idle.send("GET /healthz HTTP/1.1\r\n\r\n").reply(), HasSubstr("keep-alive"));
  const std::string move = R"({"game": "GAME_BIRDS", "turn": 1, "move": {"skip": {}}})";
  RawHttp busy(server.http);
  busy.send(
      post_head("PlayService/SubmitMove", move.size(), bearer(token) + "Expect: 100-continue\r\n"));
  ASSERT_THAT(busy.reply(), StartsWith("HTTP/1.1 100"));

  server.process.signal(SIGTERM);
  EXPECT_EQ(idle.reply(), "");
  EXPECT_THAT(busy.send(move).reply(), HasSubstr(R"("turn":2)"));
  EXPECT_EQ(server.process.wait().status, 0);
  EXPECT_FALSE(std::filesystem::exists(data + "/stonecutter.db-wal"));
}

TEST_F(Serve, ATakenPortStopsTheStartBeforeTheDataIsTouched) {
  const Serving first(folder / "first", {"--generator", "off"});
  const std::string taken = first.grpc.substr(first.grpc.find("127"));
  for (const std::string flag : {"--http", "--grpc"}) {
    EXPECT_EQ(refused_start({flag, taken}, 1),
              "stonecutter: cannot listen on " + flag + " " + taken + ": Address already in use\n");
  }
  EXPECT_THAT(refused_start({"--http", "8080"}, 1), HasSubstr("host:port"));
  EXPECT_FALSE(std::filesystem::exists(data));
}

TEST_F(Serve, ALockedFolderOrADamagedDatabaseStopsTheStart) {
  {
    Serving first(data, {"--generator", "off"});
    EXPECT_THAT(refused_start({}, 1), HasSubstr("locked by another server"));
    first.process.signal(SIGINT);
    EXPECT_EQ(first.process.wait().status, 0);
  }
  const std::string file = folder.write("data/stonecutter.db", "not a database");
  EXPECT_THAT(refused_start({}, 1), HasSubstr("is damaged"));
  EXPECT_EQ(contents_of(file), "not a database");
}

TEST_F(Serve, TheAdminTokenIsPrivateOrSupplied) {
  const auto stats = [](const Serving& server, const std::string& file) {
    return stonecutter({"catalogue", "stats", "--server", server.grpc, "--admin-token-file", file});
  };
  const std::string supplied = folder.write("token",
                                            "\xEF\xBB\xBF"
                                            "a-token-saved-on-windows\r\n");
  EXPECT_EQ(
      stats(Serving(data, {"--generator", "off", "--admin-token-file", supplied}), supplied).status,
      0);
  EXPECT_FALSE(std::filesystem::exists(data + "/admin.token"));
  EXPECT_THAT(stats(Serving(data, {"--generator", "off"}), supplied).err,
              HasSubstr("send the admin token"));
  EXPECT_EQ(std::filesystem::status(data + "/admin.token").permissions(),
            std::filesystem::perms(0600));
  EXPECT_THAT(refused_start({"--admin-token-file", folder.write("short", "admin")}, 1),
              HasSubstr("16 to 4096"));
}

TEST_F(Serve, FlagsBeatTheEnvironmentWhichBeatsTheFile) {
  const std::string config = folder.write(
      "server.toml", "\xEF\xBB\xBFgenerator = false # none\r\ncors_origin = [\"a\", \"file\"]\r\n");
  const auto allowed = [&](const Words& flags, const Words& environment) {
    const Serving server(data, flags, environment);
    std::string origins;
    for (const std::string origin : {"flag", "variable", "file"}) {
      const std::string reply =
          RawHttp(server.http).send("GET / HTTP/1.1\r\nOrigin: " + origin + "\r\n\r\n").reply();
      if (reply.find("Allow-Origin") != std::string::npos) origins += origin;
    }
    return origins;
  };
  EXPECT_EQ(allowed({}, {"STONECUTTER_CONFIG=" + config}), "file");
  EXPECT_EQ(allowed({"--config", config}, {"STONECUTTER_CORS_ORIGIN=b, variable"}), "variable");
  EXPECT_EQ(
      allowed({"--config", config, "--cors-origin", "flag"}, {"STONECUTTER_CORS_ORIGIN=variable"}),
      "flag");
}

TEST_F(Serve, AWrongSettingIsNamedWhereItWasWritten) {
  const auto with_file = [&](const std::string& toml) {
    return refused_start({"--config", folder.write("c.toml", toml)}, 2);
  };
  EXPECT_THAT(with_file("\nrate-limt = \"off\""),
              HasSubstr("c.toml:2: rate-limt is not a setting"));
  EXPECT_THAT(with_file("[serve]\nthreads = 1"), HasSubstr("in no [section]"));
  EXPECT_THAT(with_file("band-stock = 1\nband_stock = 2"), HasSubstr("is set twice"));
  EXPECT_THAT(with_file("threads = 1.5"), HasSubstr("c.toml:1: threads must be"));
  EXPECT_THAT(with_file("threads ="), HasSubstr("c.toml:1: "));
  EXPECT_THAT(refused_start({}, 2, {"STONECUTTER_RATE_LIMIT=maybe"}),
              HasSubstr("STONECUTTER_RATE_LIMIT must be one of"));
  EXPECT_THAT(refused_start({"--threads", "-1"}, 2),
              HasSubstr("--threads must be a whole number from 0 to 1024"));
  EXPECT_THAT(refused_start({"--thread", "1"}, 2), HasSubstr("--thread"));
}

class Backups : public Serve {
 protected:
  // `redirection` is a shell's.
  [[nodiscard]] Exit back_up(const std::string& url, const std::string& redirection = {}) const {
    return Process({"sh", "-c", R"(exec "$@" )" + redirection, "sh", built("stonecutter"), "backup",
                    "-", "--server", url, "--admin-token-file", folder / "source/admin.token"})
        .wait();
  }
  [[nodiscard]] Exit restore(const std::string& backup) const {
    return stonecutter({"restore", "-", "--data-dir", data}, backup);
  }

  Serving source{folder / "source", {"--generator", "off"}};
};

TEST_F(Backups, GoThroughStandardOutputAndInput) {
  const auto player_at = [](const std::string& url) {
    return ok(ok(Client::connect(url)).sign_in(kSecret)).player().id();
  };
  const std::string player = player_at(source.http);
  const Exit backup = back_up(source.grpc);
  ASSERT_EQ(backup.status, 0) << backup.err;
  EXPECT_FALSE(std::filesystem::exists("-"));
  EXPECT_THAT(restore(backup.out.substr(0, backup.out.size() - 1)).err,
              HasSubstr("standard input is cut short"));
  ASSERT_EQ(restore(backup.out).err, "");
  EXPECT_EQ(player_at(Serving(data, {"--generator", "off"}).http), player);
}

TEST_F(Backups, FailIfTheyCannotBeWrittenOrAreCutShort) {
  EXPECT_THAT(back_up(source.http, "> /dev/full").err, HasSubstr("No space left"));
  // Far more than the pipe and the sockets hold, so that the server is still sending when it dies.
  const std::string grow = R"py(import sqlite3, sys
sqlite3.connect(sys.argv[1]).executescript("CREATE TABLE bulk AS SELECT zeroblob(32000000)"))py";
  ASSERT_EQ(Process({"python3", "-c", grow, folder / "source/stonecutter.db"}).wait().err, "");
  Process backup({built("stonecutter"), "backup", "-", "--server", source.http,
                  "--admin-token-file", folder / "source/admin.token"});
  ASSERT_THAT(backup.read_line(), StartsWith("SQLite format 3"));
  source.process.signal(SIGKILL);
  const Exit cut = backup.wait();
  EXPECT_EQ(cut.status, 1);
  EXPECT_THAT(restore(cut.out).err, HasSubstr("cut short"));
}

TEST_F(Backups, KeepAwayFromATerminal) {
  for (const char* command : {"backup", "restore"}) {
    const Exit exit = Process({"script", "--quiet", "--return", "--command",
                               std::string(R"("$PROGRAM" )") + command + " -", "/dev/null"},
                              {}, {"PROGRAM=" + built("stonecutter")})
                          .wait();
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.out, HasSubstr("a terminal; redirect it"));
  }
}

TEST_F(Backups, AKilledRestoreStopsTheStartUntilItIsRunAgain) {
  const std::string pipe = folder / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  {
    // It is killed while it waits for its first byte.
    const Process killed({built("stonecutter"), "restore", pipe, "--data-dir", data});
    const std::fstream silent(pipe, std::ios::in | std::ios::out);
    wait_until([&] { return std::filesystem::exists(data + "/stonecutter.db.part"); });
  }
  EXPECT_THAT(refused_start({}, 1), HasSubstr("did not finish: run stonecutter restore again"));
  EXPECT_EQ(restore("not a backup").status, 1);
  EXPECT_THAT(refused_start({}, 1), HasSubstr("did not finish"));
  ASSERT_EQ(restore(back_up(source.http).out).err, "");
  EXPECT_TRUE(is_ready(Serving(data, {"--generator", "off"}).http));
}

TEST(Configuring, RefusesAnOpenSslWhoseHmacsWouldBeWrong) {
  // CMake cannot work in a folder with the odd name of a TempFolder.
  const Exit exit = Process({"sh", "-c", R"(
      folder=$(mktemp -d) && mkdir "$folder/openssl" || exit
      echo '# define OPENSSL_VERSION_STR "3.0.2"' > "$folder/openssl/opensslv.h"
      cmake --preset release -B "$folder/build" -DOPENSSL_INCLUDE_DIR="$folder"
      rm -r "$folder")"},
                            {}, {path_variable()})
                        .wait();
  EXPECT_THAT(exit.err, testing::ContainsRegex(R"("3\.0\.2",[^"]*"3\.0\.3")"));
}

TEST_F(Serve, TheSdkExamplePlays) {
  const Serving server(data, no_stock());
  const Exit exit = Process({built("first_run"), server.grpc}).wait();
  EXPECT_EQ(exit.status, 0) << exit.err;
  EXPECT_THAT(lines_of(exit.out),
              testing::AllOf(testing::SizeIs(5), testing::Each(HasSubstr("birds hit"))));
}

}  // namespace
}  // namespace stonecutter::test
