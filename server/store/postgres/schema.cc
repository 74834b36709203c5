#include "store/postgres/schema.h"

#include <fmt/core.h>

#include "store/postgres/locks.h"

namespace stonecutter::store::postgres {
namespace {

void migrate(PgConnection& connection, std::span<const char* const> migrations) {
  connection.run(kTakeLock, Lock::kMigration);
  if (connection.value<int>("SELECT count(to_regclass('schema_version'))") == 0) {
    connection.run_script(R"(
        CREATE TABLE schema_version (version integer NOT NULL, oldest_usable integer NOT NULL);
        INSERT INTO schema_version VALUES (0, 1))");
  }
  const auto oldest = connection.value<std::size_t>("SELECT oldest_usable FROM schema_version");
  if (oldest > migrations.size()) {
    throw DatabaseError(
        fmt::format("it is from a newer Stonecutter (it needs schema {}, and this build knows {}): "
                    "upgrade this server",
                    oldest, migrations.size()));
  }
  for (auto version = connection.value<std::size_t>("SELECT version FROM schema_version");
       version < migrations.size();) {
    connection.run_script(migrations[version]);
    connection.run("UPDATE schema_version SET version = ?1", ++version);
  }
}

}  // namespace

PgConnection open_database(const std::string& url, std::span<const char* const> migrations) {
  check_url(url);
  PgConnection connection(url, [](std::chrono::milliseconds) { return true; });
  try {
    if (const auto encoding =
            connection.value<std::string>("SELECT current_setting('server_encoding')");
        encoding != "UTF8")
      throw DatabaseError("its encoding is " + encoding + ": create it with ENCODING 'UTF8'");
    // This work reads whole tables, and may pause between statements.
    connection.run_script(
        "RESET ALL; SET client_min_messages = warning; SET default_transaction_isolation = 'read "
        "committed'");
    connection.transaction("BEGIN", [&] {
      migrate(connection, migrations);
      return true;
    });
  } catch (const DatabaseError& error) {
    throw DatabaseError(std::string("cannot use the database: ") + error.what());
  }
  return connection;
}

std::string ensure_admin_token(PgConnection& connection, const std::string& candidate) {
  connection.run("INSERT INTO settings VALUES ('admin_token', ?1) ON CONFLICT DO NOTHING",
                 candidate);
  return connection.value<std::string>("SELECT value FROM settings WHERE name = 'admin_token'");
}

}  // namespace stonecutter::store::postgres
