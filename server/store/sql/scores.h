#pragma once

#include <string>
#include <string_view>

#include "service/ports/board_store.h"
#include "store/sql/sql_connection.h"
#include "store/sql/statement_batch.h"

namespace stonecutter::store {

// The SQL about scores that several reads and writes share. The schema explains scores.merit.

// `source` names the table of scores, and ends in a WHERE clause. Its rows are for `read_score`.
std::string select_counted(const SqlConnection& database, std::string_view source);
void read_score(Row& row, service::Score& score);

// Brings the merit of a run's scores up to date, once it has ended or anything has changed since.
void update_merit(StatementBatch& batch, service::Id player, service::Id run);

// A condition on `runs`: nothing needs its moves, given that those before ?3 are old.
inline constexpr std::string_view kIsSpareRun = R"((
    ended IS NOT NULL AND moved < ?3 AND status = 1 AND flag IS NULL AND race IS NULL
    AND NOT EXISTS (
      SELECT 1 FROM scores AS own WHERE own.player = runs.player AND own.run = runs.id AND own.run = (
        SELECT run FROM scores WHERE player = own.player AND board = own.board AND merit = (
          SELECT max(merit) FROM scores WHERE player = own.player AND board = own.board)
        ORDER BY commit_order LIMIT 1))))";

}  // namespace stonecutter::store
