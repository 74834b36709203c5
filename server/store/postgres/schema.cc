#include "store/postgres/schema.h"

#include <fmt/core.h>

#include "store/postgres/locks.h"
#include "telemetry/log.h"

namespace stonecutter::store::postgres {
namespace {

// A start waits as long as it takes, since a migration may be long, but never in silence.
bool log_long_wait(std::chrono::milliseconds silence) {
  constexpr std::chrono::seconds kBetweenLines{10};
  if (silence.count() > 0 && (silence % kBetweenLines).count() == 0) {
    telemetry::log_warning(fmt::format(
        "still waiting for the database after {} s: a migration or a lock may be in the way",
        std::chrono::floor<std::chrono::seconds>(silence).count()));
  }
  return true;
}

void take_migration_lock(PgConnection& connection) {
  constexpr std::string_view kTry =
      "SELECT pg_try_advisory_xact_lock(hashtext(current_schema()), ?1::integer)";
  if (connection.value<int>(kTry, Lock::kMigration) == 1) return;
  telemetry::log_info("waiting for another server, which is starting or migrating the database");
  connection.run(kTakeLock, Lock::kMigration);
}

void require_schema(PgConnection& connection) {
  if (connection.value<int>("SELECT count(current_schema())") == 1) return;
  throw DatabaseError(connection.value<std::string>(R"(
      SELECT format('%1$I may use no schema of its search_path: as the database''s owner, run '
                    'CREATE SCHEMA AUTHORIZATION %1$I', current_user))"));
}

// Since PostgreSQL 15, only a database's owner has it unless it is granted.
void require_right_to_create(PgConnection& connection) {
  const auto refusals = connection.values<std::string>(R"(
      SELECT format('permission denied for schema %1$I: as a superuser, run ALTER DATABASE %2$I '
                    'OWNER TO %3$I, or in that database GRANT CREATE ON SCHEMA %1$I TO %3$I',
                    current_schema(), current_database(), current_user)
      WHERE NOT has_schema_privilege(current_schema(), 'CREATE'))");
  if (!refusals.empty()) throw DatabaseError(refusals.front());
}

void migrate(PgConnection& connection, std::span<const char* const> migrations) {
  require_schema(connection);
  take_migration_lock(connection);
  if (connection.value<int>("SELECT count(to_regclass('schema_version'))") == 0) {
    require_right_to_create(connection);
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
    require_right_to_create(connection);
    connection.run_script(migrations[version]);
    connection.run("UPDATE schema_version SET version = ?1", ++version);
  }
}

}  // namespace

PgConnection open_database(const std::string& url, std::span<const char* const> migrations) {
  check_url(url);
  PgConnection connection(url, log_long_wait);
  try {
    if (const auto encoding =
            connection.value<std::string>("SELECT current_setting('server_encoding')");
        encoding != "UTF8")
      throw DatabaseError("its encoding is " + encoding + ": create it with ENCODING 'UTF8'");
    connection.allow_long_statements();
    connection.transaction("BEGIN", [&] {
      migrate(connection, migrations);
      return true;
    });
    // What follows holds no start's lock, and may stop to read a slow disk.
    connection.run_script("SET idle_in_transaction_session_timeout = '5min'");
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
