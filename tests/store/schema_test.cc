#include "store/sqlite/schema.h"

#include <array>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "store/sqlite/backup.h"
#include "support/temp_folder.h"

namespace stonecutter::store {
namespace {

using testing::HasSubstr;

class Schema : public testing::Test {
 protected:
  [[nodiscard]] std::string file() const { return folder_ / "test.db"; }
  SqliteConnection open() { return open_database(file(), sqlite_migrations()); }

  void expect_refused_untouched(const std::string& bytes, const std::string& why) {
    folder_.write("test.db", bytes);
    EXPECT_THAT([&] { open(); },
                testing::ThrowsMessage<std::runtime_error>(testing::AllOf(
                    HasSubstr(file()), HasSubstr(why), testing::Not(HasSubstr("\n")))));
    EXPECT_TRUE(test::contents_of(file()) == bytes);
    EXPECT_FALSE(std::filesystem::exists(file() + "-wal"));
  }

 private:
  test::TempFolder folder_;
};

TEST_F(Schema, OpensForDurabilityAndKeepsTheKeysPrivate) {
  SqliteConnection database = open();
  EXPECT_EQ(database.value<std::string>("PRAGMA journal_mode"), "wal");
  EXPECT_EQ(database.value<int>("PRAGMA synchronous"), 2);
  EXPECT_EQ(database.value<int>("PRAGMA foreign_keys"), 1);
  for (const char* suffix : {"", "-wal"}) {
    EXPECT_EQ(std::filesystem::status(file() + suffix).permissions(), std::filesystem::perms(0600));
  }
}

TEST_F(Schema, RunsEachMigrationOnceAndWholeOrNotAtAll) {
  std::array<const char*, 3> scripts{"CREATE TABLE a (n); INSERT INTO a VALUES (1)",
                                     "UPDATE a SET n = n + 10", "UPDATE a SET n = 0; nonsense"};
  open_database(file(), std::span(scripts).first(1));
  EXPECT_THROW(open_database(file(), scripts), std::runtime_error);
  scripts[2] = "UPDATE a SET n = n + 100";
  EXPECT_EQ(open_database(file(), scripts).value<int>("SELECT n FROM a"), 111);
  EXPECT_EQ(open_database(file(), scripts).value<int>("SELECT n FROM a"), 111);
}

TEST_F(Schema, BacksUpBeforeItMigrates) {
  const std::array<const char*, 2> scripts{sqlite_migrations()[0], "DELETE FROM players"};
  const std::filesystem::path folder = std::filesystem::path(file()).parent_path();
  open_database(file(), std::span(scripts).first(1))
      .run("INSERT INTO players VALUES (1, 'Ada', 0)");
  EXPECT_FALSE(std::filesystem::exists(folder / "schema-1.backup"));
  EXPECT_EQ(open_database(file(), scripts).value<int>("SELECT count(*) FROM players"), 0);
  restore_backup(folder / "schema-1.backup", folder / "restored");
  EXPECT_EQ(open_database(folder / "restored" / kDatabaseFile, sqlite_migrations())
                .value<std::string>("SELECT display_name FROM players"),
            "Ada");
}

TEST_F(Schema, ClearsWhatAKilledBackupLeftAndNothingElse) {
  const std::filesystem::path folder = std::filesystem::path(file()).parent_path();
  const std::array drafts{"backup.part", "backup.part-journal", "schema-1.backup.part",
                          "schema-12.backup.part-wal"};
  const std::array others{"schema-1.backup", "nightly.backup.part", "backup"};
  for (const char* name : drafts) std::ofstream(folder / name) << "half";
  for (const char* name : others) std::ofstream(folder / name) << "whole";
  open();
  for (const char* name : drafts) EXPECT_FALSE(std::filesystem::exists(folder / name)) << name;
  for (const char* name : others) EXPECT_EQ(test::contents_of(folder / name), "whole");
}

TEST_F(Schema, RefusesANewerVersion) {
  open().run_script("PRAGMA user_version = 999");
  expect_refused_untouched(test::contents_of(file()), "is from a newer Stonecutter");
}

TEST_F(Schema, RefusesSomeoneElsesDatabase) {
  open().run_script("PRAGMA application_id = 0; PRAGMA user_version = 0");
  expect_refused_untouched(test::contents_of(file()), "is not a Stonecutter database");
}

TEST_F(Schema, RefusesDamageOfEveryKind) {
  open();
  const std::string whole = test::contents_of(file());
  expect_refused_untouched("x", "is damaged");
  expect_refused_untouched(std::string(8'192, 'x'), "is damaged");
  expect_refused_untouched(whole.substr(0, 8'192), "is damaged");
  expect_refused_untouched(whole.substr(0, whole.size() - 100), "is damaged");
  expect_refused_untouched(whole.substr(0, whole.size() - 4'096) + std::string(4'096, '\xff'),
                           "is damaged");
}

}  // namespace
}  // namespace stonecutter::store
