#include <gtest/gtest.h>

#include "levels/random.h"
#include "store/sqlite/schema.h"
#include "support/temp_folder.h"

namespace stonecutter::store {
namespace {

// Random keys split pages and swap them. A rollback shortens the file, and another connection's
// commit makes the whole cache stale.
TEST(PageCache, DropsThePagesThatAreNoLongerTrue) {
  const test::TempFolder folder;
  const std::array<const char*, 1> schema{"CREATE TABLE t (id INTEGER PRIMARY KEY, filler)"};
  std::array connections{open_database(folder / "db", schema),
                         open_database(folder / "db", schema)};
  levels::Random random(1);
  int rows = 0;
  for (int round = 0; round < 60; ++round) {
    SqliteConnection& database = connections.at(random.below(2));
    database.run("BEGIN IMMEDIATE");
    for (int i = 0; i < 50; ++i)
      database.run("INSERT INTO t VALUES (?1, zeroblob(500))", random.bits() >> 1);
    const bool kept = random.chance(0.5);
    database.run(kept ? "COMMIT" : "ROLLBACK");
    rows += kept ? 50 : 0;
    ASSERT_EQ(database.value<int>("SELECT count(*) FROM t"), rows);
    ASSERT_EQ(database.value<std::string>("PRAGMA integrity_check"), "ok");
  }
}

}  // namespace
}  // namespace stonecutter::store
