#include <gtest/gtest.h>

#include "proof/faulty_disk.h"
#include "store/sqlite/checkpointer.h"
#include "store/sqlite/gathered_writes.h"
#include "store/sqlite/schema.h"
#include "support/temp_folder.h"
#include "support/waiting.h"
#include "support/wal.h"

namespace stonecutter::store {
namespace {

using test::FaultyDisk;
using Access = SqliteConnection::Access;
using Fault = FaultyDisk::Fault;

// A table with about a page for each row, written as the store writes.
struct Pages {
  explicit Pages(const std::string& file)
      : writer(open_database(
            file,
            std::array<const char*, 1>{"CREATE TABLE t (id INTEGER PRIMARY KEY, round, filler)"})),
        gathered(writer.log_file()) {}

  void write(int first, int count, int round) {
    writer.transaction("BEGIN IMMEDIATE", [&] {
      for (int id = first; id < first + count; ++id)
        writer.run("REPLACE INTO t VALUES (?1, ?2, zeroblob(3000))", id, round);
      return true;
    });
  }

  SqliteConnection writer;
  GatheredWrites gathered;
};

class Checkpoints : public testing::Test {
 protected:
  void write(int first, int count, int round) {
    const auto turn = checkpointer.value().take_turn();
    pages.value().write(first, count, round);
  }

  // The sum of the rounds, as the disk has them.
  int sum_after_losing_what_was_not_synced() {
    checkpointer.reset();
    pages.reset();
    FaultyDisk::set(Fault::kNone);
    FaultyDisk::restore_power();
    SqliteConnection database(file, Access::kWrite);
    EXPECT_EQ(database.value<std::string>("PRAGMA integrity_check"), "ok");
    return database.value<int>("SELECT sum(round) FROM t");
  }

  // It sees the database as it is now, until it is destroyed.
  [[nodiscard]] SqliteConnection long_reader() const {
    SqliteConnection reader(file, Access::kRead);
    reader.run("BEGIN");
    reader.value<int>("SELECT count(*) FROM t");
    return reader;
  }

  void start() { checkpointer.emplace(file, pages.value().writer); }

  FaultyDisk disk;
  test::TempFolder folder;
  std::string file = folder / "pages.db";
  std::optional<Pages> pages{file};
  std::optional<Checkpointer> checkpointer;
};

TEST_F(Checkpoints, CommitsGoOnWhileOneWaitsForTheDisk) {
  start();
  FaultyDisk::set(Fault::kDatabaseStalled);
  write(0, 500, 1);
  test::wait_until(FaultyDisk::is_holding_a_sync);
  for (int id = 0; id < 20; ++id) write(id, 1, 2);
  EXPECT_TRUE(FaultyDisk::is_holding_a_sync());
  FaultyDisk::set(Fault::kNone);
  EXPECT_EQ(sum_after_losing_what_was_not_synced(), 520);
}

TEST_F(Checkpoints, TheLogBeginsAgainThoughCommitsNeverPause) {
  start();
  int round = 0;
  while (test::laps_of_wal(file) < 5) {
    ASSERT_LT(round, 20'000);
    write(0, 20, ++round);
  }
  EXPECT_EQ(sum_after_losing_what_was_not_synced(), 20 * round);
}

TEST_F(Checkpoints, ALongReaderKeepsTheLogAndItsOwnView) {
  start();
  write(0, 10, 1);
  {
    SqliteConnection reader = long_reader();
    write(0, 500, 2);
    EXPECT_FALSE(checkpointer.value().empty_log());
    write(500, 1, 3);
    EXPECT_EQ(reader.value<int>("SELECT sum(round) FROM t"), 10);
  }
  EXPECT_TRUE(checkpointer.value().empty_log());
  EXPECT_EQ(std::filesystem::file_size(file + "-wal"), 0);
  EXPECT_EQ(sum_after_losing_what_was_not_synced(), 1'003);
}

// With a reader in the way, SQLite counts the first pages as copied, and syncs nothing.
class CheckpointsAfterAFailedSync : public Checkpoints {
 protected:
  CheckpointsAfterAFailedSync() {
    pages.value().write(0, 40, 1);
    const SqliteConnection reader = long_reader();
    pages.value().write(100, 1, 2);
    FaultyDisk::set(Fault::kDatabaseSyncErrors);
    start();
    EXPECT_FALSE(checkpointer.value().empty_log());
    EXPECT_FALSE(checkpointer.value().empty_log());
  }
};

TEST_F(CheckpointsAfterAFailedSync, WriteThePagesAgain) {
  FaultyDisk::set(Fault::kNone);
  EXPECT_TRUE(checkpointer.value().empty_log());
  EXPECT_EQ(sum_after_losing_what_was_not_synced(), 42);
}

TEST_F(CheckpointsAfterAFailedSync, LeaveTheLogForTheNextStart) {
  checkpointer.reset();
  FaultyDisk::set(Fault::kNone);
  EXPECT_EQ(sum_after_losing_what_was_not_synced(), 42);
}

TEST_F(Checkpoints, ATransactionTooLargeForTheCacheReadsWhatItHasWritten) {
  SqliteConnection& writer = pages.value().writer;
  writer.run_script("PRAGMA cache_size = 10");
  writer.run_script(R"(
      BEGIN IMMEDIATE;
      WITH RECURSIVE n (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 100)
      INSERT INTO t SELECT id, 1, zeroblob(3000) FROM n;
      SAVEPOINT one; UPDATE t SET round = 7; ROLLBACK TO one;
      UPDATE t SET round = round + 1 WHERE id % 2 = 0;
      COMMIT)");
  EXPECT_EQ(SqliteConnection(file, Access::kRead).value<int>("SELECT sum(round) FROM t"), 150);
  EXPECT_EQ(sum_after_losing_what_was_not_synced(), 150);
}

}  // namespace
}  // namespace stonecutter::store
