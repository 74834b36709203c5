#include <algorithm>

#include <fmt/core.h>

#include "store/sql/reads.h"

// A list of several games or uses is merged from one walk of an index for each, so that a rare kind
// of level is found without passing over the common ones.
namespace stonecutter::store::reads {
namespace {

void read_listed(Row& row, ListedLevel& level) {
  read_entry(row, level.entry);
  row.into(level.id, level.imported);
}

std::vector<ListedLevel> listed(SqlConnection& database, const std::vector<LevelNumber>& numbers) {
  return database.rows_for_each<ListedLevel>(
      "SELECT number, game, difficulty, retired, purpose, id, imported FROM levels WHERE number = "
      "?1",
      read_listed, numbers);
}

// For each game and use, those two and then `more`.
void add_each_kind(std::vector<Value>& parameters, const LevelFilter& filter, const auto&... more) {
  for (const GameNumber game : filter.games) {
    for (const LevelUse use : filter.uses)
      parameters.insert(parameters.end(), {to_value(game), to_value(use), to_value(more)...});
  }
}

void keep_first(auto& items, int limit) {
  items.resize(std::min(items.size(), static_cast<std::size_t>(limit)));
}

}  // namespace

std::vector<ListedLevel> levels_met(SqlConnection& database, Id player, LevelNumber first,
                                    int limit) {
  return database.rows<ListedLevel>(R"(
      SELECT number, game, difficulty, retired, purpose, id, imported FROM meetings CROSS JOIN levels
      WHERE player = ?1 AND level >= ?2 AND number = level ORDER BY level LIMIT ?3)",
                                    read_listed, player, first, limit);
}

std::vector<ListedLevel> levels_by_age(SqlConnection& database, const LevelFilter& filter,
                                       bool newest_first, LevelNumber first, int limit) {
  std::vector<Value> parameters;
  for (const bool retired : {false, true}) {
    if (filter.retired != !retired) add_each_kind(parameters, filter, retired, first, limit);
  }
  std::vector<LevelNumber> numbers;
  const Dialect& dialect = database.dialect();
  const std::string_view range = newest_first ? dialect.older_levels : dialect.newer_levels;
  const auto walk = [&](std::string_view origin) {
    const std::string sql = fmt::format(
        "SELECT number FROM levels WHERE {} AND game = ?1 AND purpose = ?2 AND {} LIMIT ?5", origin,
        range);
    database.execute_many(sql, parameters, 5, [&](Row& row) { row.into(numbers.emplace_back()); });
  };
  walk("imported > 0");
  if (!filter.imported_only) walk("imported = 0");
  std::ranges::sort(numbers);
  // A level may have changed its kind between two walks.
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  if (newest_first) std::ranges::reverse(numbers);
  keep_first(numbers, limit);
  return listed(database, numbers);
}

std::vector<ListedLevel> most_played_levels(SqlConnection& database, const LevelFilter& filter,
                                            int limit) {
  constexpr std::string_view kSelect = R"(
      SELECT players, level FROM learned_levels WHERE game = ?1 AND purpose = ?2
      ORDER BY players DESC, level DESC LIMIT ?3)";
  std::vector<Value> parameters;
  add_each_kind(parameters, filter, limit);
  std::vector<std::pair<std::int64_t, LevelNumber>> found;
  database.execute_many(kSelect, parameters, 3, [&](Row& row) {
    auto& [players, level] = found.emplace_back();
    row.into(players, level);
  });
  std::ranges::sort(found, std::greater());
  keep_first(found, limit);
  std::vector<LevelNumber> numbers(found.size());
  std::ranges::transform(found, numbers.begin(), [](const auto& own) { return own.second; });
  std::vector<ListedLevel> levels = listed(database, numbers);
  std::erase_if(levels, [&](const ListedLevel& own) {
    return filter.retired == !own.entry.retired || (filter.imported_only && own.imported == Time());
  });
  return levels;
}

}  // namespace stonecutter::store::reads
