#include "service/ports/recent_levels.h"
#include "store/sql/columns.h"
#include "store/sql/reads.h"

namespace stonecutter::store::reads {
namespace {

std::string select_levels(const std::string& condition) {
  return R"(
      SELECT number, game, difficulty, retired, purpose, id, message, secret_until, place,
             playlist, period, imported
      FROM levels WHERE )" +
         condition;
}

void read_level(Row& row, LevelRecord& level) {
  read_entry(row, level.entry);
  row.into(level.id, level.message, level.secret_until, level.place, level.playlist, level.period,
           level.imported);
}

void read_run(Row& row, RunRecord& run) {
  row.into(run.id, run.key.player, run.key.game, run.key.mode, run.first_turn, run.levels_beaten,
           run.score, run.started, run.last_turn, run.last_move, run.week_score, run.chain,
           run.ended, run.race, run.rules_version, run.place, run.status, run.flag, run.flag_order,
           run.moves_removed, run.levels_skipped, run.ending);
}

std::string select_runs(const std::string& condition) {
  return R"(
      SELECT id, player, game, mode, first_turn, levels_beaten, score, started, last_turn, moved,
             week_score, chain, ended, race, rules_version, place, status, flag, flag_order,
             moves_removed, levels_skipped, ending
      FROM runs WHERE NOT EXISTS (SELECT 1 FROM erasures WHERE erasures.player = runs.player) AND )" +
         condition;
}

std::vector<RunRecord> runs_where(SqlConnection& database, const std::string& condition,
                                  const auto&... parameters) {
  return database.rows<RunRecord>(select_runs(condition), read_run, parameters...);
}

}  // namespace

std::vector<LevelRecord> levels(SqlConnection& database, const std::vector<LevelNumber>& numbers) {
  return database.rows_for_each<LevelRecord>(select_levels("number = ?1"), read_level, numbers);
}

std::vector<LevelRecord> levels_by_id(SqlConnection& database,
                                      const std::vector<std::string>& ids) {
  return database.rows_for_each<LevelRecord>(select_levels("id = ?1"), read_level, ids);
}

std::vector<LevelRecord> levels_of_day(SqlConnection& database, GameNumber game, Day day) {
  return database.rows<LevelRecord>(
      select_levels("game = ?1 AND secret_until = ?2 AND purpose = 2 ORDER BY place"), read_level,
      game, evidence::end_of(day));
}

std::vector<LevelRecord> levels_of_playlist(SqlConnection& database, PlaylistNumber playlist,
                                            int first, int last) {
  return database.rows<LevelRecord>(
      select_levels(
          "playlist > 0 AND playlist = ?1 AND period BETWEEN ?2 AND ?3 ORDER BY period, place"),
      read_level, playlist, first, last);
}

std::vector<LevelRecord> private_levels(SqlConnection& database, GameNumber game, LevelNumber first,
                                        int limit) {
  return database.rows<LevelRecord>(
      select_levels("purpose = 5 AND game = ?1 AND number >= ?2 ORDER BY number LIMIT ?3"),
      read_level, game, first, limit);
}

std::vector<PlayCount> plays(SqlConnection& database) {
  const auto read = [](Row& row, PlayCount& own) {
    row.into(own.game, own.band, own.tries, own.wins);
  };
  return database.rows<PlayCount>("SELECT game, band, tries, wins FROM plays", read);
}

std::vector<JudgedCase> judged_cases(SqlConnection& database, GameNumber game, int version) {
  constexpr std::string_view kSelect = R"(
      SELECT game, version, kind, slot, player, level, move, percent, milliseconds
      FROM judged_cases WHERE game = ?1 AND version = ?2 ORDER BY kind, slot)";
  const auto read = [](Row& row, JudgedCase& own) {
    row.into(own.game, own.version, own.kind, own.slot, own.player, own.level, own.move,
             own.percent, own.milliseconds);
  };
  return database.rows<JudgedCase>(kSelect, read, game, version);
}

std::vector<LevelRecord> unchecked_levels(SqlConnection& database, GameNumber game, int version,
                                          int limit) {
  return database.rows<LevelRecord>(select_levels(R"(
      number > coalesce((SELECT checked_through FROM game_versions WHERE game = ?1 AND version = ?2), 0)
      AND game = ?1 AND retired = 0 AND purpose != 4 ORDER BY number LIMIT ?3)"),
                                    read_level, game, version, limit);
}

namespace {

std::optional<ProgressRecord> progress_in(SqlConnection& database, ProgressKey key,
                                          int stored_mode) {
  constexpr std::string_view kSelect = R"(
      SELECT turn, phase, tries, robots, own_wins, levels_beaten, score, levels_skipped,
             earlier_runs, move_count, level, day, race, race_clock, run, chain, started, moved,
             week_score, pace, too_quick, text_bytes, numbers, latest_levels
      FROM progress LEFT JOIN recent_levels USING (player, game, mode)
      WHERE player = ?1 AND game = ?2 AND mode = ?3)";
  const auto read = [&](Row& row, ProgressRecord& own) {
    auto& [phase, tries, robots, own_wins, levels_beaten, score, levels_skipped, earlier_runs,
           moves] = own.state;
    auto& [run, chain, started, moved, week_score, pace, too_quick, text_bytes] = own.evidence;
    std::string recent;
    std::string latest;
    row.into(own.turn, phase, tries, robots, own_wins, levels_beaten, score, levels_skipped,
             earlier_runs, moves, own.level, own.day, own.race, own.race_clock);
    row.into(run, chain, started, moved, week_score, pace, too_quick, text_bytes, recent, latest);
    own.key = key;
    own.recent = unpack_numbers(recent);
    for (const LevelNumber level : unpack_numbers(latest)) {
      service::note_dealt(level, own.recent);
      ++own.latest_levels;
    }
  };
  return first(database.rows<ProgressRecord>(kSelect, read, key.player, key.game, stored_mode));
}

}  // namespace

std::optional<ProgressRecord> progress(SqlConnection& database, ProgressKey key) {
  return progress_in(database, key, key.mode.number());
}

std::optional<ProgressRecord> progress_set_aside(SqlConnection& database, ProgressKey key) {
  return progress_in(database, key, aside(key.mode));
}

std::vector<ProgressKey> progress_keys(SqlConnection& database, Id player) {
  const auto read = [](Row& row, ProgressKey& own) { row.into(own.player, own.game, own.mode); };
  return database.rows<ProgressKey>(
      "SELECT player, game, mode FROM progress WHERE player = ?1 AND mode > 0 ORDER BY game, mode",
      read, player);
}

std::optional<RunRecord> run(SqlConnection& database, Id id) {
  return first(runs_by_id(database, {id}));
}

std::vector<RunRecord> runs(SqlConnection& database, ProgressKey key, TurnRange range) {
  return runs_where(
      database,
      "player = ?1 AND game = ?2 AND mode = ?3 AND first_turn BETWEEN ?4 AND ?5 ORDER BY "
      "first_turn DESC LIMIT ?6",
      key.player, key.game, key.mode, range.earliest, range.latest, range.limit);
}

std::vector<RunRecord> flagged_runs(SqlConnection& database, std::int64_t latest, int limit) {
  return runs_where(database, "flag_order <= ?1 ORDER BY flag_order DESC LIMIT ?2", latest, limit);
}

std::vector<RunRecord> flagged_runs_of(SqlConnection& database, Id player, int limit) {
  return runs_where(database,
                    "player = ?1 AND flag_order IS NOT NULL ORDER BY flag_order DESC LIMIT ?2",
                    player, limit);
}

std::vector<RunRecord> runs_by_id(SqlConnection& database, const std::vector<Id>& ids) {
  return database.rows_for_each<RunRecord>(select_runs("id = ?1"), read_run, ids);
}

// A skip does not save its run, so the progress is asked about one that goes on.
std::vector<RunReach> runs_of_playlist(SqlConnection& database, PlaylistNumber playlist, Time start,
                                       RunReach::Position before, int limit) {
  constexpr std::string_view kSelect = R"(
      SELECT started, id, player, ending, levels_beaten + CASE WHEN ended IS NOT NULL THEN levels_skipped
        ELSE coalesce((SELECT own.levels_skipped FROM progress AS own
                       WHERE own.player = runs.player AND own.game = runs.game AND own.mode = runs.mode
                         AND own.run = runs.id), levels_skipped) END
      FROM runs WHERE mode >= 100 AND mode = ?1 AND started >= ?2 AND (started, id) < (?3, ?4)
      ORDER BY started DESC, id DESC LIMIT ?5)";
  const auto read = [](Row& row, RunReach& own) {
    row.into(own.position.started, own.position.run, own.player, own.ending, own.place);
  };
  return database.rows<RunReach>(kSelect, read, playlist, start, before.started, before.run, limit);
}

std::vector<MoveRecord> moves(SqlConnection& database, ProgressKey key, TurnRange range) {
  const auto read = [](Row& row, MoveRecord& own) {
    row.into(own.turn, own.run, own.level, own.tries, own.move, own.outcome, own.time,
             own.level_id);
  };
  return database.rows<MoveRecord>(database.dialect().select_moves, read, key.player, key.game,
                                   key.mode, range.earliest, range.latest, range.limit);
}

}  // namespace stonecutter::store::reads
