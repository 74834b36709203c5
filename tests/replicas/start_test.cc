#include <csignal>
#include <future>
#include <regex>

#include "proof/crowd.h"
#include "store/postgres/group_commit.h"
#include "store/postgres/locks.h"
#include "store/postgres/schema.h"
#include "support/exports.h"
#include "support/postgres.h"
#include "support/raw_http.h"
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

  // Someone else's open transaction, on a database that has been migrated.
  [[nodiscard]] store::postgres::PgConnection holding(const std::string& locks) const {
    auto connection = store::postgres::open_database(database.url(), store::postgres_migrations());
    connection.run_script("BEGIN; " + locks);
    return connection;
  }
  // The process of PostgreSQL's that has it. Empty if none does.
  [[nodiscard]] std::string holder_of(store::postgres::Lock lock) const {
    return database.query(
        "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND granted AND objsubid = 2 AND "
        "objid = " +
        std::to_string(static_cast<int>(lock)));
  }
  [[nodiscard]] Serving replica(const std::string& name, const std::string& url = {}) const {
    return Serving(folder / name,
                   {"--generator", "off", "--database", url.empty() ? database.url() : url});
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

TEST_F(OnPostgres, AUserInTheParametersMayHoldAnAtSignAndNoSlipShowsThePassword) {
  database.query(R"(CREATE ROLE "sa@project.iam" SUPERUSER LOGIN PASSWORD 'p@ss')");
  const std::string host = "postgresql://" + database.address();
  for (const char* path : {"/postgres?", "/?dbname=postgres&", "?dbname=postgres&"}) {
    EXPECT_EQ(store::postgres::open_database(host + path + "user=sa@project.iam&password=p@ss",
                                             store::postgres_migrations())
                  .value<std::string>("SELECT current_user::text"),
              "sa@project.iam");
    expect_refused(host + path + "user=sa@project.iam&password=never@shown", "authentication");
  }
  expect_refused("postgresql://stonecutter:never?shown@" + database.address(), "authentication");
  for (const std::string& url :
       {host + "/postgres?user=sa@project.iam?password=never-shown",
        host + "/postgres&password=never-shown", host + "/postgres?password=never&shown",
        "postgresql://sa@project.iam:never-shown@" + database.address() + "/postgres?user=a@b"})
    expect_refused(url, "URL must be");
}

TEST_F(OnPostgres, TheFirstExampleOfTheManualWorksAsWritten) {
  // As PostgreSQL is installed: its superuser is postgres, and nobody is called stonecutter.
  database.query("CREATE ROLE postgres SUPERUSER LOGIN PASSWORD 'secret'");
  const std::string superuser = "postgresql://postgres:secret@" + database.address();
  store::postgres::PgConnection(superuser, [](auto) {
    return true;
  }).run_script("ALTER ROLE stonecutter RENAME TO founder");
  const std::string manual = contents_of("docs/scaling.md");
  std::smatch example;
  ASSERT_TRUE(std::regex_search(
      manual, example, std::regex("```sh\n([^`]*)stonecutter serve --database (\\S+)\n```")));
  const std::string programs =
      std::filesystem::path(Postgres::command("createdb", {}).back()).parent_path();
  // With no terminal, the new password is read from standard input.
  const Exit made =
      Process({"setsid", "--wait", "sh", "-ec", example[1]}, "password\npassword\n",
              {"PATH=" + programs + ":/bin", "PGUSER=postgres", "PGPASSWORD=secret",
               "PGHOST=127.0.0.1", "PGPORT=" + database.address().substr(sizeof "127.0.0.1")})
          .wait();
  ASSERT_EQ(made.status, 0) << made.err;
  const std::string url =
      std::regex_replace(example[2].str(), std::regex("db\\.example"), database.address());
  EXPECT_TRUE(is_ready(replica("replica", url).http));
}

TEST_F(OnPostgres, AUserWhoMayNotCreateTablesIsToldTheCure) {
  database.query("CREATE ROLE guest LOGIN PASSWORD 'never-shown'");
  const std::string url = "postgresql://guest:never-shown@" + database.address() + "/postgres";
  database.query("REVOKE USAGE ON SCHEMA public FROM PUBLIC");
  expect_refused(url, "CREATE SCHEMA AUTHORIZATION guest");
  database.query("GRANT USAGE ON SCHEMA public TO PUBLIC");
  const std::string cure = "GRANT CREATE ON SCHEMA public TO guest";
  expect_refused(url, cure);
  database.query(cure);
  EXPECT_TRUE(is_ready(replica("replica", url).http));
}

TEST_F(OnPostgres, TheLocksOfFrozenReplicasLapseAndTheWaitIsLogged) {
  using store::postgres::Lock;
  const Serving leader = replica("leader");
  const std::string first_leader = holder_of(Lock::kLeader);
  auto delay = holding("LOCK TABLE schema_version");
  const Process starting({built("stonecutter"), "serve", "--data-dir", folder / "starting",
                          "--http", "127.0.0.1:0", "--grpc", "127.0.0.1:0", "--database",
                          database.url()});
  wait_until(
      [&] { return database.query("SELECT count(*) FROM pg_locks WHERE NOT granted") == "1"; });
  ASSERT_NE(holder_of(Lock::kMigration), "");
  starting.signal(SIGSTOP);
  leader.process.signal(SIGSTOP);
  auto next = std::async(std::launch::async, [&] {
    Serving server = replica("next");
    wait_until([&] {
      const std::string holder = holder_of(Lock::kLeader);
      return !holder.empty() && holder != first_leader;
    });
    server.process.signal(SIGTERM);
    return server.process.wait();
  });
  wait_until(
      [&] { return database.query("SELECT count(*) FROM pg_locks WHERE NOT granted") == "2"; });
  delay.close();
  EXPECT_THAT(next.get().err, HasSubstr("waiting for another server"));
}

TEST_F(OnPostgres, ALongMigrationKeepsItsLockAndALongCopyMayPause) {
  const std::array scripts{"SELECT pg_sleep(11); CREATE TABLE a (n integer)"};
  auto other = std::async(std::launch::async, [&] {
    wait_until([&] { return !holder_of(store::postgres::Lock::kMigration).empty(); });
    store::postgres::open_database(database.url(), scripts);
  });
  auto connection = store::postgres::open_database(database.url(), scripts);
  other.get();
  EXPECT_EQ(connection.value<std::string>("SHOW idle_in_transaction_session_timeout"), "5min");
  EXPECT_EQ(connection.value<std::string>("SHOW lock_timeout"), "0");
}

TEST_F(OnPostgres, ACommitThatMeetsSomeonesLockFailsAloneUnlessManyDo) {
  using namespace service;
  store::postgres::PgConnection writer(database.url(), [](auto) { return true; });
  // For each commit: h if it held, f if it failed, and - if its precondition did not hold.
  const auto outcomes = [&](const std::string& locks, const std::vector<Write>& writes) {
    const auto other = holding(locks);
    std::vector<store::Backend::Commit> commits(writes.size());
    std::vector<store::Backend::Commit*> group;
    for (auto& commit : commits) {
      commit.writes = {writes[group.size()]};
      group.push_back(&commit);
    }
    store::postgres::commit_group(writer, group);
    std::string letters;
    for (const auto& commit : commits) {
      if (commit.held) letters += 'h';
      if (commit.failure) letters += 'f';
      if (!commit.held && !commit.failure) letters += '-';
    }
    return letters;
  };
  const auto add = [](Id id) { return AddPlayer{{id, "name"}}; };
  const AddAudit audit{{{}, "BanPlayer"}};
  const std::string audit_lock = "LOCK TABLE audit IN SHARE MODE";
  EXPECT_EQ(outcomes(audit_lock, {add(1), audit, add(1), add(2), audit}), "hf-hf");
  EXPECT_EQ(outcomes("SELECT FROM players WHERE id = 1 FOR UPDATE",
                     {RenamePlayer{2, "new"}, RenamePlayer{1, "new"}, add(3)}),
            "hfh");
  EXPECT_EQ(outcomes("LOCK TABLE changes IN SHARE MODE", {RenamePlayer{3, "new"}, add(4)}), "fh");
  EXPECT_EQ(outcomes(audit_lock, {audit, audit, audit, audit, add(5)}), "fffff");
  EXPECT_EQ(database.query("SELECT string_agg(id || display_name, ' ' ORDER BY id) FROM players"),
            "1name 2new 3name 4name");
}

TEST_F(OnPostgres, ALockOnTheAuditLogRefusesABanAndLeavesPlayersServed) {
  const Serving server = replica("replica");
  Client client = ok(Client::connect(server.http, {.max_attempts = 1}));
  const Words ban{"player",
                  "ban",
                  ok(client.sign_in("the secret of a cheat")).player().id(),
                  "--server",
                  server.http,
                  "--admin-token-file",
                  folder / "replica/admin.token"};
  auto lock = holding("LOCK TABLE audit IN SHARE MODE");
  auto refused = std::async(std::launch::async, [&] { return stonecutter(ban); });
  for (int i = 0; refused.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready;
       ++i)
    ASSERT_EQ(refusal(client.update_player("name " + std::to_string(i))), "ok");
  EXPECT_THAT(refused.get().err, HasSubstr("send the same call again"));
  lock.close();
  EXPECT_EQ(stonecutter(ban).err, "");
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

  const auto moves_after = [&](const std::string& cursor) {
    return lines_of(stonecutter({"moves", "export", "--after", cursor, "--server", server->http,
                                 "--admin-token-file", folder / "data/admin.token"})
                        .out);
  };
  const Words moves = moves_after("");
  ASSERT_EQ(moves.size(), crowd.acknowledged());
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
  EXPECT_TRUE(moves_after(parse<v1::ExportedMove>(moves.front()).cursor()) ==
              Words(moves.begin() + 1, moves.end()));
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
