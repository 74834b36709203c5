#pragma once

#include <string>

#include "store/sqlite/connection.h"
#include "support/test_server.h"

// A test server's SQLite file, for what no method shows or sets up.
namespace stonecutter::test {

inline std::string database_file(const TestServer& server) {
  return server.folder() / "data/stonecutter.db";
}

inline store::SqliteConnection read_database(const TestServer& server) {
  return {database_file(server), store::SqliteConnection::Access::kRead};
}

inline store::SqliteConnection write_database(const TestServer& server) {
  return {database_file(server), store::SqliteConnection::Access::kWrite};
}

// `rows` is what follows FROM, such as "levels WHERE retired = 1".
inline int count_rows(const TestServer& server, const std::string& rows) {
  return read_database(server).value<int>("SELECT count(*) FROM " + rows);
}

}  // namespace stonecutter::test
