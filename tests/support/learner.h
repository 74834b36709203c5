#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "store/sqlite/connection.h"
#include "support/waiting.h"

namespace stonecutter::test {

// `query` gives the first value of a query, as text.
inline void wait_for_learner(const std::function<std::string(const std::string&)>& query) {
  wait_until([&] {
    return query(R"(SELECT
        (SELECT count(*) FROM distrust WHERE review_from IS NOT NULL) + (SELECT count(*) FROM (
          SELECT 1 FROM moves WHERE number > coalesce((SELECT last_move FROM learner), 0) LIMIT 1) AS next))") ==
           "0";
  });
}

// For a server on SQLite.
inline void wait_for_learner_in(const std::filesystem::path& data_folder) {
  store::SqliteConnection database(data_folder / "stonecutter.db",
                                   store::SqliteConnection::Access::kRead);
  wait_for_learner(
      [&](const std::string& sql) { return std::to_string(database.value<int>(sql)); });
}

}  // namespace stonecutter::test
