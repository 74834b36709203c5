#pragma once

#include <filesystem>
#include <span>

#include "store/sqlite/connection.h"

namespace stonecutter::store {

inline constexpr const char* kDatabaseFile = "stonecutter.db";

// The scripts of migrations/sqlite/, which the build embeds. The n-th brings the schema to version
// n.
std::span<const char* const> sqlite_migrations();

// Opens the one connection that writes, creating or migrating the database as needed. A file that
// is damaged, someone else's or too new is refused before anything is written to it.
Connection open_database(const std::filesystem::path& file,
                         std::span<const char* const> migrations);

}  // namespace stonecutter::store
