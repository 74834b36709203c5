#pragma once

#include <span>

#include "store/postgres/pg_connection.h"

namespace stonecutter::store {

// The scripts of migrations/postgres/, which the build embeds.
std::span<const char* const> postgres_migrations();

namespace postgres {

// A connection for work that may take any time, to a database that has been created or migrated as
// needed, whole or not at all. Any number of servers may call it at once. It throws one line for
// the operator, without the password.
PgConnection open_database(const std::string& url, std::span<const char* const> migrations);

// Stores the token unless one is there, and returns the one that is.
std::string ensure_admin_token(PgConnection& connection, const std::string& candidate);

}  // namespace postgres
}  // namespace stonecutter::store
