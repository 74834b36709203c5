#include <csignal>

#include "proof/crowd.h"
#include "store/postgres/schema.h"
#include "support/exports.h"
#include "support/postgres.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;

class OnPostgres : public testing::Test {
 protected:
  void expect_refused(const std::string& url, const std::string& why) const {
    const Exit exit = stonecutter({"serve", "--data-dir", folder / "refused", "--http",
                                   "127.0.0.1:0", "--grpc", "127.0.0.1:0", "--database", url});
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(lines_of(exit.err), testing::ElementsAre(testing::AllOf(
                                        HasSubstr(why), testing::Not(HasSubstr("shown")))));
  }

  Postgres database;
  TempFolder folder;
};

TEST_F(OnPostgres, AWrongUrlPasswordOrSchemaStopsTheStartWithOneLine) {
  const std::string host = "@" + database.address();
  expect_refused("postgresql://stonecutter:never-shown" + host + "/postgres",
                 "password authentication failed");
  expect_refused(database.url() + "x", "does not exist");
  for (const std::string& url : {"mysql://stonecutter:never-shown" + host,
                                 std::string("postgresql://127.0.0.1:never-shown/postgres"),
                                 "postgresql://stonecutter:never/shown" + host,
                                 "postgresql://stonecutter:never@shown" + host,
                                 "postgresql://stonecutter:never%shown" + host})
    expect_refused(url, "URL must be");
  store::postgres::open_database(database.url(), store::postgres_migrations());
  database.query("UPDATE schema_version SET version = 99, oldest_usable = 99");
  expect_refused(database.url(), "from a newer Stonecutter");
  database.kill();
  expect_refused(database.url(), "Connection refused");
}

TEST_F(OnPostgres, ACommitThatHangsCannotHoldUpTheEnd) {
  Serving server(folder / "replica",
                 {"--generator", "off", "--drain-timeout", "0", "--database", database.url()});
  database.query("ALTER SYSTEM SET synchronous_standby_names = 'absent'");
  database.query("SELECT pg_reload_conf()");
  wait_until([&] {
    return !ok(Client::connect(server.http,
                               {.attempt_timeout = std::chrono::seconds(1), .max_attempts = 1}))
                .sign_in(new_device_secret());
  });
  wait_until([&] {
    return database.query("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'") ==
           "1";
  });
  server.process.signal(SIGTERM);
  const Exit exit = server.process.wait();
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.err, HasSubstr("did not finish in time"));
}

TEST_F(OnPostgres, AnOlderBuildRunsBesideAnAdditiveMigrationButNoOther) {
  std::array<const char*, 3> scripts{"CREATE TABLE a (n integer)", "ALTER TABLE a ADD m integer",
                                     "DROP TABLE a; nonsense"};
  const auto open = [&](std::size_t known) {
    store::postgres::open_database(database.url(), std::span(scripts).first(known));
  };
  open(2);
  open(1);
  EXPECT_THROW(open(3), store::DatabaseError);
  EXPECT_EQ(database.query("SELECT count(m) FROM a"), "0");
  scripts[2] = "DROP TABLE a; UPDATE schema_version SET oldest_usable = 3";
  open(3);
  EXPECT_THROW(open(2), store::DatabaseError);
}

TEST_F(OnPostgres, MigrateStoreCarriesOverTokensReceiptsAndRanks) {
  Words flags{"--generator", "off", "--rate-limit", "off"};
  std::optional<Serving> server(std::in_place, folder / "data", flags);
  Crowd crowd({server->http}, lines_of(contents_of(folder / "data/admin.token")).at(0), {8, 2}, 6);
  crowd.wait_for_more(2'500);
  crowd.stop();
  ASSERT_THAT(crowd.audit(server->http), testing::IsEmpty());
  const std::string ranks = crowd.ranks();
  Client client = ok(Client::connect(server->http));
  const std::string token = ok(client.sign_in("a member of the crowd 0")).token();
  const auto runs = parse<v1::ListRunsRequest>(R"({"game": "GAME_BIRDS"})");
  const v1::ListRunsResponse receipts = ok(client.list_runs(runs));

  const Words migrate{"migrate-store", "--data-dir", folder / "data", "--database-file",
                      folder.write("url", database.url() + "\r\n")};
  EXPECT_THAT(stonecutter(migrate).err, HasSubstr("locked by another server"));
  server.reset();
  const Exit copied = stonecutter(migrate);
  ASSERT_EQ(copied.err, "");
  EXPECT_THAT(copied.out, HasSubstr(" " + std::to_string(crowd.acknowledged()) + " moves"));
  EXPECT_THAT(stonecutter(migrate).err, HasSubstr("not empty"));

  flags.insert(flags.end(), {"--database", database.url()});
  server.emplace(folder / "replica", flags);
  EXPECT_EQ(contents_of(folder / "replica/admin.token"), contents_of(folder / "data/admin.token"));
  EXPECT_THAT(crowd.audit(server->http), testing::IsEmpty());
  EXPECT_EQ(crowd.ranks(), ranks);
  EXPECT_SAME(ok(Channel(ok(open_transport(server->grpc)))
                     .call<v1::ListRunsResponse>("PlayService/ListRuns", runs, token)),
              receipts);
  EXPECT_THAT(stonecutter({"backup", folder / "copy", "--server", server->http,
                           "--admin-token-file", folder / "data/admin.token"})
                  .err,
              HasSubstr("pg_dump"));

  // New rows are numbered after the old ones.
  const int levels = std::stoi(database.query("SELECT count(*) FROM levels"));
  const Exit imported = stonecutter({"catalogue", "import", "-", "--server", server->http,
                                     "--admin-token-file", folder / "data/admin.token"},
                                    stonecutter({"level", "generate", "--game", "birds", "--count",
                                                 "1", "--max-difficulty", "100"})
                                        .out);
  EXPECT_EQ(database.query("SELECT max(number) FROM levels"), std::to_string(levels + 1))
      << imported.err;
}

}  // namespace
}  // namespace stonecutter::test
