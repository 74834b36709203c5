// What schema 2 does to the rows of schema 1, on both stores.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "store/postgres/locks.h"
#include "store/postgres/schema.h"
#include "store/sql/reads.h"
#include "store/sqlite/schema.h"
#include "support/postgres.h"

namespace stonecutter::store {
namespace {

using service::BoardId;
using service::BoardKind;
using testing::ElementsAre;

void write_schema_1(SqlConnection& database, const std::string& empty_blob) {
  database.run("INSERT INTO players (id, display_name, created) VALUES (1, 'Ada', 0)");
  // The second game's week of day 20,815, and the first game's ratings.
  database.run_script(R"(
      INSERT INTO scores (board, player, run, points, reached, position)
      VALUES (208150202, 1, 7, 50, 0, 9), (401, 1, 8, 1500, 0, 10);
      INSERT INTO deleted_runs VALUES (208150202, 6))");
  for (const int mode : {1, 3}) {
    database.run(R"(
        INSERT INTO progress (player, game, mode, turn, phase, tries, robots, own_wins,
                              levels_beaten, score, level, day, started, moved, week_score,
                              least_time, suspicion, level_tried, chain)
        VALUES (1, 1, ?1, 1, 2, 5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 4200, 0, 0, )" +
                     empty_blob + ")",
                 mode);
  }
}

// On one board: a run that goes on, two that ended with equal points, and a voided one with more.
void write_runs_of_schema_1(SqlConnection& database, const std::string& empty_blob) {
  database.run("INSERT INTO players (id, display_name, created) VALUES (2, 'Zed', 0)");
  for (const auto& [run, points, ended, status] :
       {std::tuple(21, 5, std::optional<int>(), 1), std::tuple(22, 70, std::optional(9), 1),
        std::tuple(23, 70, std::optional(9), 1), std::tuple(24, 90, std::optional(9), 3)}) {
    database.run(R"(
        INSERT INTO runs (id, player, game, mode, first_turn, levels_beaten, score, started,
                          last_turn, moved, week_score, ended, status, chain)
        VALUES (?1, 2, 1, 1, 1, 1, ?2, 0, 1, 0, 0, ?3, ?4, )" +
                     empty_blob + ")",
                 run, points, ended, status);
    database.run(R"(
        INSERT INTO scores (board, player, run, points, reached, position)
        VALUES (101, 2, ?1, ?2, ?3, 20))",
                 run, points, 100 - run);
  }
}

// A move, a flagged run of the first player's that was restored, and one of a third's that was not.
void write_doubts_of_schema_1(SqlConnection& database, const std::string& empty_blob) {
  database.run_script(fmt::format(R"(
      INSERT INTO players (id, display_name, created) VALUES (3, 'Bot', 0), (4, 'Banned', 0);
      INSERT INTO restrictions (player, banned) VALUES (4, 1);
      INSERT INTO runs (id, player, game, mode, first_turn, levels_beaten, score, started, last_turn,
                        moved, week_score, chain, flag)
      VALUES (11, 1, 1, 2, 1, 1, 100, 0, 1, 0, 0, {0}, 'quick'),
             (31, 3, 1, 2, 1, 1, 100, 0, 1, 0, 0, {0}, 'quick');
      INSERT INTO audit (time, action, player, run, detail, reason) VALUES (0, 'RestoreRun', 1, 11, '', '');
      INSERT INTO moves (player, game, mode, turn, level, tries, move, outcome, time)
      VALUES (1, 1, 1, 1, 1, 5, {0}, {0}, 0))",
                                  empty_blob));
}

void expect_schema_2(SqlConnection& database) {
  const BoardId week{{service::Day(std::chrono::days(20'815)), BoardKind::kWeekly},
                     service::GameNumber{2}};
  const BoardId ratings{{{}, BoardKind::kRating}, service::GameNumber{1}};
  EXPECT_THAT(
      database.values<BoardId>("SELECT board FROM scores WHERE player = 1 ORDER BY commit_order"),
      ElementsAre(week, ratings));
  EXPECT_THAT(database.values<BoardId>("SELECT board FROM deleted_runs"), ElementsAre(week));
  EXPECT_THAT(database.values<std::string>("SELECT name FROM games ORDER BY number"),
              ElementsAre("birds", "shapes"));
  EXPECT_THAT(database.values<int>("SELECT pace FROM progress ORDER BY mode"),
              ElementsAre(4'200, 0));
  EXPECT_THAT(database.values<int>("SELECT race_clock FROM progress ORDER BY mode"),
              ElementsAre(0, 4'200));

  const BoardId all_time{{}, service::GameNumber{1}};
  EXPECT_THAT(database.values<int>("SELECT score FROM runs WHERE player = 2 ORDER BY id"),
              ElementsAre(5, 70, 70, 90));
  EXPECT_EQ(reads::best_score(database, all_time, 2).value_or(service::Score()).run, 23);
  EXPECT_EQ(reads::board(database, all_time, 0, 10).scores.size(), 3);

  EXPECT_THAT(
      database.values<int>("SELECT player FROM distrust WHERE distrusted = 1 ORDER BY player"),
      ElementsAre(2, 3, 4));
  const service::LearnerPosition learner = reads::learner_position(database);
  EXPECT_EQ(std::tuple(learner.last_move, learner.judged_after, learner.next_move.has_value()),
            std::tuple(0, 1, true));
}

TEST(Migration, RenumbersBoardsAndPartsThePaceFromTheRaceClockInSqlite) {
  const test::TempFolder folder;
  {
    SqliteConnection old = open_database(folder / "test.db", sqlite_migrations().first(1));
    write_schema_1(old, "x''");
    write_runs_of_schema_1(old, "x''");
    write_doubts_of_schema_1(old, "x''");
  }
  SqliteConnection database = open_database(folder / "test.db", sqlite_migrations());
  expect_schema_2(database);
}

TEST(Migration, DoesTheSameInPostgresOnceTheOldReplicasHaveStopped) {
  const test::Postgres server;
  const auto old_migrations = postgres_migrations().first(1);
  auto old = postgres::open_database(server.url(), old_migrations);
  write_schema_1(old, "''");
  write_runs_of_schema_1(old, "''");
  write_doubts_of_schema_1(old, "''");
  old.run("SELECT pg_advisory_lock(hashtext(current_schema()), ?1::integer)",
          postgres::Lock::kLeader);
  EXPECT_THAT([&] { postgres::open_database(server.url(), postgres_migrations()); },
              testing::ThrowsMessage<DatabaseError>(testing::HasSubstr("stop them all")));
  EXPECT_EQ(old.value<int>("SELECT version FROM schema_version"), 1);

  old.run("SELECT pg_advisory_unlock_all()");
  auto database = postgres::open_database(server.url(), postgres_migrations());
  expect_schema_2(database);
  EXPECT_THROW(postgres::open_database(server.url(), old_migrations), DatabaseError);
}

}  // namespace
}  // namespace stonecutter::store
