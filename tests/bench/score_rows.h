#pragma once

#include <fmt/core.h>

#include "levels/random.h"
#include "service/ports/board_id.h"
#include "store/sqlite/connection.h"

namespace stonecutter::bench {

// Writes simulated players and their scores straight into a database of the newest schema, with no
// runs or moves behind them.
class ScoreRows {
 public:
  explicit ScoreRows(store::SqliteConnection& database) : database_(&database) {}

  evidence::Id add_player() {
    const auto player = static_cast<evidence::Id>(random_.bits() >> 1);
    ++players_;
    // Without the key, the server's start would have to fill it in.
    database_->run("INSERT INTO players (id, display_name, created, name_key) VALUES (?, ?, 0, ?)",
                   player, fmt::format("Player {}", players_),
                   store::Blob{fmt::format("player {}", players_)});
    return player;
  }

  void add_score(service::BoardId board, evidence::Id player) {
    database_->run(R"(
        INSERT INTO scores (number, board, player, run, points, reached, commit_order, game)
        VALUES (?1, ?2, ?3, ?1, ?4, ?1, ?1, ?5))",
                   ++scores_, board, player, static_cast<int>(1 + random_.below(20'000)),
                   board.game);
  }

 private:
  store::SqliteConnection* database_;
  levels::Random random_{1};
  int players_ = 0;
  int scores_ = 0;
};

}  // namespace stonecutter::bench
