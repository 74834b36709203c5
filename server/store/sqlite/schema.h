#pragma once

#include <filesystem>
#include <span>

#include "store/sqlite/connection.h"

namespace stonecutter::store {

inline constexpr const char* kDatabaseFile = "stonecutter.db";

// The scripts of migrations/sqlite/, which the build embeds. The n-th brings the schema to version
// n.
std::span<const char* const> sqlite_migrations();

enum class Scrutiny : std::uint8_t { kQuick, kThorough };

// Why a build that knows schemas up to `newest` cannot use the file, such as "is damaged (...)".
std::optional<std::string> find_fault(const std::filesystem::path& file, std::size_t newest,
                                      Scrutiny scrutiny);

// Opens the one connection that writes, creating the database, or backing it up and migrating it,
// as needed. A file that is damaged, someone else's or too new is refused before anything is
// written to it, and so is a folder where a restore did not finish.
SqliteConnection open_database(const std::filesystem::path& file,
                               std::span<const char* const> migrations);

}  // namespace stonecutter::store
