#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "store/sql/columns.h"
#include "store/sql/reads.h"

namespace stonecutter::store::reads {
namespace {

std::int64_t feed_position(SqlConnection& database) {
  return database.value<std::int64_t>("SELECT max(position) FROM changes");
}

void read_key(Row& row, KeyRecord& key) { row.into(key.id, key.purpose, key.secret); }

void read_game(Row& row, GameRecord& game) { row.into(game.number, game.name); }

void read_restriction(Row& row, Restriction& own) {
  row.into(own.player, own.token_generation, own.banned, own.deleted);
}

void read_score(Row& row, Score& score) {
  row.into(score.board, score.player, score.run, score.points, score.reached, score.order);
}

// Null for a score that counts. Both look-ups are in small indexes, of the few exceptions.
std::string omission_reason(const SqlConnection& database) {
  return fmt::format(R"(coalesce(
      (SELECT status - 1 FROM runs {} WHERE id = scores.run AND status != 1),
      (SELECT 3 FROM restrictions WHERE restrictions.player = scores.player AND banned = 1)))",
                     database.dialect().among_uncounted);
}

// `source` names the table of scores, and ends in a WHERE clause.
std::string select_counted(const SqlConnection& database, std::string_view source) {
  return fmt::format(
      "SELECT board, player, run, points, reached, commit_order FROM {} AND {} IS NULL", source,
      omission_reason(database));
}

// The changes of kind ?2 after ?1, each with its subject's row. A CROSS JOIN keeps its order.
std::string changed(std::string_view table, std::string_view key) {
  return fmt::format(
      "changes CROSS JOIN {} WHERE {} = subject AND changes.position > ?1 AND kind = ?2", table,
      key);
}

// Each query is a round trip to some databases, so only the kinds that have changed are asked for.
Changes changes_since(SqlConnection& database, std::int64_t position) {
  Changes changes{position};
  std::set<Changed> kinds;
  database.execute("SELECT kind, max(position) FROM changes WHERE position > ?1 GROUP BY kind",
                   to_values(position), [&](Row& row) {
                     kinds.insert(static_cast<Changed>(row.at(0).integer));
                     changes.position = std::max(changes.position, row.at(1).integer);
                   });
  const auto fetch = [&]<typename T>(Changed kind, std::vector<T>& into, void (*read)(Row&, T&),
                                     const std::string& sql) {
    if (kinds.contains(kind)) into = database.rows<T>(sql, read, position, kind);
  };
  const std::string in_order = " ORDER BY changes.position";
  fetch(Changed::kKey, changes.keys, read_key,
        "SELECT id, purpose, secret FROM " + changed("keys", "id") + in_order);
  fetch(Changed::kGame, changes.games, read_game,
        "SELECT number, name FROM " + changed("games", "number"));
  fetch(Changed::kLevel, changes.levels, read_entry,
        "SELECT number, game, difficulty, retired, purpose FROM " + changed("levels", "number") +
            in_order);
  fetch(Changed::kRaceEvent, changes.race_events, read_race_event,
        "SELECT race, number, message FROM " + changed("race_events", "entry") + in_order);
  fetch(Changed::kScore, changes.scores, read_score,
        select_counted(database, changed("scores", "number")));
  fetch(Changed::kPlayer, changes.players, read_restriction, R"(
      SELECT DISTINCT subject, token_generation, banned, deleted
      FROM changes LEFT JOIN restrictions ON player = subject WHERE position > ?1 AND kind = ?2)");
  for (const Restriction& own : changes.players) {
    const std::vector<Score> theirs = scores(database, own.player);
    changes.scores.insert(changes.scores.end(), theirs.begin(), theirs.end());
  }
  return changes;
}

}  // namespace

Changes snapshot(SqlConnection& database) {
  return database.at_one_moment([&] {
    return Changes{
        feed_position(database),
        database.rows<KeyRecord>("SELECT id, purpose, secret FROM keys ORDER BY id", read_key),
        database.rows<LevelEntry>(
            "SELECT number, game, difficulty, retired, purpose FROM levels WHERE purpose IN (1, 3)",
            read_entry),
        database.rows<Restriction>(
            "SELECT player, token_generation, banned, deleted FROM restrictions", read_restriction),
        database.rows<GameRecord>("SELECT number, name FROM games", read_game)};
  });
}

Changes changes_after(SqlConnection& database, std::int64_t position) {
  return database.at_one_moment([&] { return changes_since(database, position); });
}

BoardRecord board(SqlConnection& database, BoardId id) {
  const std::string omitted = fmt::format(R"(
      SELECT run, {0} FROM scores WHERE board = ?1 AND {0} IS NOT NULL
      UNION ALL SELECT run, 4 FROM deleted_runs WHERE board = ?1)",
                                          omission_reason(database));
  const auto read_omission = [](Row& row, Omission& own) { row.into(own.run, own.reason); };
  return database.at_one_moment([&] {
    return BoardRecord{
        feed_position(database),
        database.rows<Score>(select_counted(database, "scores WHERE board = ?1"), read_score, id),
        database.rows<Omission>(omitted, read_omission, id)};
  });
}

std::vector<Score> scores(SqlConnection& database, Id player) {
  return database.rows<Score>(select_counted(database, "scores WHERE player = ?1"), read_score,
                              player);
}

// Hops down the index from one board to the next, rather than reading every score.
std::vector<BoardId> boards(SqlConnection& database, std::optional<GameNumber> game,
                            std::int64_t latest, int limit) {
  std::vector<BoardId> found;
  while (std::ssize(found) < limit) {
    const auto next = database.value<std::optional<BoardId>>(
        "SELECT max(board) FROM scores WHERE board <= ?1", latest);
    if (!next) break;
    if (game.value_or(next->game) == next->game) found.push_back(*next);
    latest = next->number() - 1;
  }
  return found;
}

}  // namespace stonecutter::store::reads
