#include "store/sqlite/columns.h"
#include "store/sqlite/reads.h"

namespace stonecutter::store::reads {
namespace {

std::string select_levels(const std::string& condition) {
  return "SELECT number, game, difficulty, retired, id, message, day, place FROM levels WHERE " +
         condition;
}

void read_level(Statement& row, LevelRecord& level) {
  read_entry(row, level.entry);
  row.into(level.id, level.message, level.day, level.place);
}

std::vector<RunRecord> runs_where(Connection& database, const std::string& condition,
                                  const auto&... parameters) {
  const auto read = [](Statement& row, RunRecord& run) {
    row.into(run.id, run.key.player, run.key.game, run.key.mode, run.first_turn, run.levels_beaten,
             run.score, run.started, run.last_turn, run.last_move, run.week_score, run.chain,
             run.ended, run.status, run.flag, run.flag_order);
  };
  return database.rows<RunRecord>(R"(
      SELECT id, player, game, mode, first_turn, levels_beaten, score, started, last_turn, moved,
             week_score, chain, ended, status, flag, flag_order
      FROM runs WHERE )" + condition,
                                  read, parameters...);
}

}  // namespace

std::vector<LevelRecord> levels(Connection& database, const std::vector<LevelNumber>& numbers) {
  return one_for_each<LevelRecord>(database, select_levels("number = ?"), read_level, numbers);
}

std::vector<LevelRecord> levels_by_id(Connection& database, const std::vector<std::string>& ids) {
  return one_for_each<LevelRecord>(database, select_levels("id = ?"), read_level, ids);
}

std::vector<LevelRecord> levels_of_day(Connection& database, rules::Game game, Day day) {
  return database.rows<LevelRecord>(select_levels("game = ? AND day = ? ORDER BY place"),
                                    read_level, game, day);
}

std::optional<ProgressRecord> progress(Connection& database, ProgressKey key) {
  constexpr std::string_view kSelect = R"(
      SELECT turn, phase, tries, robots, own_wins, levels_beaten, score, level, day,
             run, chain, started, moved, week_score, least_time, suspicion, level_tried, numbers
      FROM progress JOIN recent_levels USING (player, game, mode)
      WHERE player = ? AND game = ? AND mode = ?)";
  const auto read = [&](Statement& row, ProgressRecord& own) {
    auto& [phase, tries, robots, own_wins, levels_beaten, score] = own.state;
    auto& [run, chain, started, moved, week_score, least_time, suspicion, level_tried] = own.ledger;
    std::string recent;
    row.into(own.turn, phase, tries, robots, own_wins, levels_beaten, score, own.level, own.day);
    row.into(run, chain, started, moved, week_score, least_time, suspicion, level_tried, recent);
    own.key = key;
    own.recent = unpack_numbers(recent);
  };
  return first(database.rows<ProgressRecord>(kSelect, read, key.player, key.game, key.mode));
}

std::optional<RunRecord> run(Connection& database, Id id) {
  return first(runs_where(database, "id = ?", id));
}

std::vector<RunRecord> runs(Connection& database, ProgressKey key, TurnRange range) {
  return runs_where(database,
                    "player = ? AND game = ? AND mode = ? AND first_turn BETWEEN ? AND ? ORDER BY "
                    "first_turn DESC LIMIT ?",
                    key.player, key.game, key.mode, range.earliest, range.latest, range.limit);
}

std::vector<RunRecord> flagged_runs(Connection& database, std::int64_t latest, int limit) {
  return runs_where(database, "flag_order <= ? ORDER BY flag_order DESC LIMIT ?", latest, limit);
}

// Starts at the nearest bookmark that is not before the range, or else at the last move, and
// follows the links back until it has taken enough.
std::vector<MoveRecord> moves(Connection& database, ProgressKey key, TurnRange range) {
  const auto read = [](Statement& row, MoveRecord& own) {
    row.into(own.turn, own.run, own.level, own.tries, own.move, own.outcome, own.time,
             own.level_id);
  };
  return database.rows<MoveRecord>(R"(
      WITH RECURSIVE chain (number, previous, turn, taken) AS (
        SELECT number, previous, turn, turn <= ?5 FROM moves
        WHERE number = coalesce(
          (SELECT number FROM moves INDEXED BY move_bookmarks
           WHERE player = ?1 AND game = ?2 AND mode = ?3 AND turn % 64 = 0 AND turn >= ?5
           ORDER BY turn LIMIT 1),
          (SELECT last_move FROM progress WHERE player = ?1 AND game = ?2 AND mode = ?3))
        UNION ALL
        SELECT moves.number, moves.previous, moves.turn, taken + (moves.turn <= ?5)
        FROM chain JOIN moves ON moves.number = chain.previous
        WHERE chain.turn > ?4 AND taken < ?6)
      SELECT moves.turn, run, level, tries, move, outcome, time, levels.id
      FROM chain CROSS JOIN moves USING (number) CROSS JOIN levels ON levels.number = level
      WHERE moves.turn BETWEEN ?4 AND ?5 ORDER BY moves.turn DESC)",
                                   read, key.player, key.game, key.mode, range.earliest,
                                   range.latest, range.limit);
}

}  // namespace stonecutter::store::reads
