#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "service/limits.h"
#include "store/sql/columns.h"
#include "store/sql/reads.h"
#include "store/sql/scores.h"

namespace stonecutter::store::reads {
namespace {

void read_key(Row& row, KeyRecord& key) { row.into(key.id, key.purpose, key.secret); }

void read_game(Row& row, GameRecord& game) { row.into(game.number, game.name); }

constexpr std::string_view kSelectPlaylists = R"(
    SELECT number, game, name, revision, start, periods_opened, closed, message, levels, pinned_starts
    FROM playlists)";

void read_playlist(Row& row, PlaylistRecord& own) {
  std::string levels;
  std::string starts;
  row.into(own.number, own.game, own.name, own.revision, own.start, own.periods_opened, own.closed,
           own.message, levels, starts);
  own.levels = unpack_numbers(levels);
  own.pinned_starts = unpack_starts(starts);
}

void read_rescored(Row& row, Rescored& own) { row.into(own.board, own.player); }

void read_restriction(Row& row, Restriction& own) {
  row.into(own.player, own.token_generation, own.banned, own.deleted, own.ending_order);
}

std::vector<AdminTokenRecord> admin_tokens(SqlConnection& database) {
  const auto read = [](Row& row, AdminTokenRecord& own) {
    row.into(own.name, own.role, own.token_hash, own.created);
  };
  return database.rows<AdminTokenRecord>("SELECT name, role, token_hash, created FROM admin_tokens",
                                         read);
}

// Of the moment of the transaction that it is in.
Changes everything(SqlConnection& database) {
  constexpr std::string_view kRestrictions = R"(
      SELECT player, token_generation, banned, deleted, ending_order FROM restrictions WHERE banned = 1
      UNION ALL SELECT * FROM (
        SELECT player, token_generation, banned, deleted, ending_order FROM restrictions
        WHERE ending_order > 0 ORDER BY ending_order DESC LIMIT ?1) AS latest)";
  return {
      .position = database.value<std::int64_t>("SELECT max(position) FROM changes"),
      .keys =
          database.rows<KeyRecord>("SELECT id, purpose, secret FROM keys ORDER BY id", read_key),
      .levels = database.rows<LevelEntry>(
          "SELECT number, game, difficulty, retired, purpose FROM levels WHERE purpose IN (1, 3)",
          read_entry),
      .players =
          database.rows<Restriction>(kRestrictions, read_restriction, kEndingsRemembered + 1),
      .games = database.rows<GameRecord>("SELECT number, name FROM games", read_game),
      .playlists = database.rows<PlaylistRecord>(kSelectPlaylists, read_playlist),
      .admin_tokens = admin_tokens(database),
      .is_snapshot = true};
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
  std::int64_t oldest = 0;
  constexpr std::string_view kNews = R"(
      SELECT kind, max(position), (SELECT min(position) FROM changes) FROM changes
      WHERE position > ?1 GROUP BY kind)";
  database.execute(kNews, to_values(position), [&](Row& row) {
    kinds.insert(static_cast<Changed>(row.at(0).integer));
    changes.position = std::max(changes.position, row.at(1).integer);
    oldest = row.at(2).integer;
  });
  if (oldest > position + 1) return everything(database);
  const auto fetch = [&]<typename T>(Changed kind, std::vector<T>& into, void (*read)(Row&, T&),
                                     const std::string& sql) {
    if (kinds.contains(kind)) into = database.rows<T>(sql, read, position, kind);
  };
  const std::string in_order = " ORDER BY changes.position";
  fetch(Changed::kKey, changes.keys, read_key,
        "SELECT id, purpose, secret FROM " + changed("keys", "id") + in_order);
  fetch(Changed::kGame, changes.games, read_game,
        "SELECT number, name FROM " + changed("games", "number"));
  fetch(Changed::kPlaylist, changes.playlists, read_playlist,
        std::string(kSelectPlaylists) +
            " WHERE number IN (SELECT subject FROM changes WHERE position > ?1 AND kind = ?2)");
  fetch(Changed::kLevel, changes.levels, read_entry,
        "SELECT number, game, difficulty, retired, purpose FROM " + changed("levels", "number") +
            in_order);
  fetch(Changed::kRaceEvent, changes.race_events, read_race_event,
        "SELECT race, number, message FROM " + changed("race_events", "entry") + in_order);
  fetch(Changed::kScore, changes.scores, read_score,
        select_counted(database, R"((
            SELECT position, kind, board, subject AS player, run, points, reached, commit_order, 1 AS merit
            FROM changes) AS scores WHERE position > ?1 AND kind = ?2)") +
            " ORDER BY position");
  fetch(Changed::kPlayer, changes.players, read_restriction, R"(
      SELECT DISTINCT subject, token_generation, banned, deleted, ending_order
      FROM changes LEFT JOIN restrictions ON player = subject WHERE position > ?1 AND kind = ?2)");
  fetch(Changed::kRescore, changes.rescored, read_rescored,
        "SELECT DISTINCT scores.board, player FROM " + changed("scores", "number"));
  if (kinds.contains(Changed::kAdminTokens)) changes.admin_tokens = admin_tokens(database);
  for (Rescored& own : changes.rescored) own.best = best_score(database, own.board, own.player);
  return changes;
}

}  // namespace

Changes snapshot(SqlConnection& database) {
  return database.at_one_moment([&] { return everything(database); });
}

Changes changes_after(SqlConnection& database, std::int64_t position) {
  return database.at_one_moment([&] { return changes_since(database, position); });
}

}  // namespace stonecutter::store::reads
