#include "store/sqlite/columns.h"
#include "store/sqlite/reads.h"

namespace stonecutter::store::reads {
namespace {

std::int64_t feed_position(Connection& database) {
  return database.value<std::int64_t>("SELECT max(position) FROM changes");
}

void read_key(Statement& row, KeyRecord& key) { row.into(key.id, key.purpose, key.secret); }

void read_restriction(Statement& row, Restriction& own) {
  row.into(own.player, own.token_generation, own.banned, own.deleted);
}

void read_score(Statement& row, Score& score) {
  row.into(score.board, score.player, score.run, score.points, score.reached, score.order);
}

// Null for a score that counts. Both look-ups are in small indexes, of the few exceptions.
constexpr std::string_view kOmissionReason = R"(coalesce(
    (SELECT status - 1 FROM runs INDEXED BY runs_uncounted WHERE id = run AND status != 1),
    (SELECT 3 FROM restrictions WHERE restrictions.player = scores.player AND banned)))";

// `source` joins the table of scores, and ends in a WHERE clause.
std::vector<Score> counted_scores(Connection& database, const std::string& source,
                                  const auto&... parameters) {
  return database.rows<Score>("SELECT board, player, run, points, reached, scores.position FROM " +
                                  source + " AND " + std::string(kOmissionReason) + " IS NULL",
                              read_score, parameters...);
}

}  // namespace

Changes snapshot(Connection& database) {
  return database.transaction("BEGIN", [&] {
    return Changes{
        feed_position(database),
        database.rows<KeyRecord>("SELECT id, purpose, secret FROM keys ORDER BY id", read_key),
        database.rows<LevelEntry>(
            "SELECT number, game, difficulty, retired FROM levels WHERE day IS NULL", read_entry),
        database.rows<Restriction>(
            "SELECT player, token_generation, banned, deleted FROM restrictions",
            read_restriction)};
  });
}

Changes changes_after(Connection& database, std::int64_t position) {
  constexpr std::string_view kKeys = R"(
      SELECT id, purpose, secret FROM changes CROSS JOIN keys ON id = subject
      WHERE position > ? AND kind = ? ORDER BY position)";
  constexpr std::string_view kLevels = R"(
      SELECT number, game, difficulty, retired FROM changes CROSS JOIN levels ON number = subject
      WHERE position > ? AND kind = ? AND day IS NULL ORDER BY position)";
  constexpr std::string_view kPlayers = R"(
      SELECT DISTINCT subject, token_generation, banned, deleted
      FROM changes LEFT JOIN restrictions ON player = subject WHERE position > ? AND kind = ?)";
  return database.transaction("BEGIN", [&] {
    Changes changes{
        feed_position(database), database.rows<KeyRecord>(kKeys, read_key, position, Changed::kKey),
        database.rows<LevelEntry>(kLevels, read_entry, position, Changed::kLevel),
        database.rows<Restriction>(kPlayers, read_restriction, position, Changed::kPlayer),
        counted_scores(
            database,
            "changes CROSS JOIN scores ON number = subject WHERE changes.position > ? AND kind = ?",
            position, Changed::kScore)};
    for (const Restriction& changed : changes.players) {
      const std::vector<Score> own = scores(database, changed.player);
      changes.scores.insert(changes.scores.end(), own.begin(), own.end());
    }
    return changes;
  });
}

BoardRecord board(Connection& database, BoardId id) {
  const std::string omitted =
      "SELECT run, " + std::string(kOmissionReason) + R"( AS reason FROM scores
      WHERE board = ?1 AND reason IS NOT NULL
      UNION ALL SELECT run, 4 FROM deleted_runs WHERE board = ?1)";
  const auto read_omission = [](Statement& row, Omission& own) { row.into(own.run, own.reason); };
  return database.transaction("BEGIN", [&] {
    return BoardRecord{feed_position(database),
                       counted_scores(database, "scores WHERE board = ?", id),
                       database.rows<Omission>(omitted, read_omission, id)};
  });
}

std::vector<Score> scores(Connection& database, Id player) {
  return counted_scores(database, "scores WHERE player = ?", player);
}

// Hops down the index from one board to the next, rather than reading every score.
std::vector<BoardId> boards(Connection& database, std::optional<rules::Game> game,
                            std::int64_t latest, int limit) {
  std::vector<BoardId> found;
  while (std::ssize(found) < limit) {
    const auto next = database.value<std::optional<BoardId>>(
        "SELECT max(board) FROM scores WHERE board <= ?", latest);
    if (!next) break;
    if (game.value_or(next->game) == next->game) found.push_back(*next);
    latest = next->number() - 1;
  }
  return found;
}

}  // namespace stonecutter::store::reads
