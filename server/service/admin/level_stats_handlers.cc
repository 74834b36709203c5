#include "service/admin/level_stats_handlers.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "learning/learner.h"
#include "service/api/bulk_work.h"
#include "service/api/fields.h"
#include "service/support/slices.h"
#include "wire/game_names.h"

namespace stonecutter::service {
namespace {

constexpr LevelNumber kNewestLevel = std::numeric_limits<LevelNumber>::max();

// JSON shows a wider number as a string.
std::int32_t capped(std::int64_t count) {
  return static_cast<std::int32_t>(
      std::min<std::int64_t>(count, std::numeric_limits<std::int32_t>::max()));
}

v1::LevelStats level_stats_from(const ListedLevel& level, const learning::LevelState& state,
                                const learning::Curve& curve) {
  const int rated = level.entry.difficulty;
  const learning::Figure learned = learning::figure_of(learning::estimate_of(state, rated, curve));
  v1::LevelStats stats;
  stats.set_id(level.id);
  stats.set_use(static_cast<v1::LevelUse>(level.entry.use));
  stats.set_retired(level.entry.retired);
  stats.set_difficulty(rated);
  stats.set_expected_difficulty(learning::figure_of(curve.at(rated)).value);
  stats.set_learned_difficulty(learned.value);
  stats.set_uncertainty(learned.uncertainty);
  stats.set_players(capped(state.counts.players));
  stats.set_first_try_wins(capped(state.counts.first_try_wins));
  stats.set_tries(capped(state.counts.tries));
  stats.set_wins(capped(state.counts.wins));
  stats.set_skips(capped(state.counts.skips));
  stats.set_lost_runs(capped(state.counts.lost_runs));
  if (level.imported != Time()) *stats.mutable_import_time() = timestamp_of(level.imported);
  return stats;
}

bool asks_for_played_only(const v1::ListLevelStatsRequest& request) {
  return request.use() == v1::LEVEL_USE_UNSPECIFIED && !request.imported();
}

std::vector<LevelUse> uses_asked_for(const v1::ListLevelStatsRequest& request) {
  using enum LevelUse;
  if (request.use() != v1::LEVEL_USE_UNSPECIFIED) return {static_cast<LevelUse>(request.use())};
  if (request.imported()) return {kCatalogue, kPrivate, kDaily, kRaced, kFresh, kReserved};
  if (request.all()) return {kCatalogue, kPrivate, kDaily, kRaced, kFresh};
  return {kCatalogue, kPrivate};
}

// The highest comes first. Of equals, that is the one with more players.
std::int64_t rank_of(const v1::LevelStats& level, v1::LevelOrder order) {
  const int learned = level.learned_difficulty();
  std::int64_t figure = 0;
  if (order == v1::LEVEL_ORDER_HARDEST) figure = learned;
  if (order == v1::LEVEL_ORDER_EASIEST) figure = rules::kMaxDifficulty - learned;
  if (order == v1::LEVEL_ORDER_MOST_MISRATED)
    figure = std::abs(learned - level.expected_difficulty());
  return (figure << 32) + level.players();
}

}  // namespace

Task<v1::ListLevelStatsResponse> LevelStatsHandlers::list_level_stats(
    const Caller& caller, const v1::ListLevelStatsRequest& request) {
  const auto game = context_.games.named_if_any(request);
  const LevelFilter filter{
      game ? std::vector{*game} : context_.games.known(), uses_asked_for(request),
      request.has_retired() ? std::optional(request.retired()) : std::nullopt, request.imported()};
  const v1::LevelOrder order = std::max(request.order(), v1::LEVEL_ORDER_OLDEST);
  const Page page(fmt::format("level-stats.{}", static_cast<int>(order)), request.page_size(),
                  request.page_token(), kLevelsPerStatsPage, kLevelsPerStatsPage);

  v1::ListLevelStatsResponse response;
  const bool by_age = order == v1::LEVEL_ORDER_OLDEST || order == v1::LEVEL_ORDER_NEWEST;
  for (auto& [number, stats] :
       co_await (by_age ? in_order_of_age(caller, filter, order, page, response)
                        : ranked(caller, filter, order, page, response))) {
    const bool is_designers =
        stats.use() == v1::LEVEL_USE_CATALOGUE || stats.use() == v1::LEVEL_USE_PRIVATE;
    if (is_designers || stats.players() > 0 || !asks_for_played_only(request))
      *response.add_levels() = std::move(stats);
  }
  co_return response;
}

Task<v1::LevelStats> LevelStatsHandlers::stats_of(const Caller& caller, const LevelRecord& level) {
  std::vector<Row> rows = co_await rows_of(caller, {{level.entry, level.id, level.imported}});
  co_return std::move(rows.front().stats);
}

auto LevelStatsHandlers::in_order_of_age(const Caller& caller, const LevelFilter& filter,
                                         v1::LevelOrder order, const Page& page,
                                         v1::ListLevelStatsResponse& response)
    -> Task<std::vector<Row>> {
  const bool newest_first = order == v1::LEVEL_ORDER_NEWEST;
  const auto first = static_cast<LevelNumber>(
      std::min<std::int64_t>(page.start_or(newest_first ? kNewestLevel : 0), kNewestLevel));
  auto levels = co_await context_.bulk.run(
      caller, store_->levels_by_age(filter, newest_first, first, page.items_to_fetch()));
  response.set_next_page_token(
      page.finish(levels, [](const ListedLevel& own) { return own.entry.number; }));
  co_return co_await rows_of(caller, std::move(levels));
}

// A learned difficulty moves with its game's curve, so no index can hold its order.
auto LevelStatsHandlers::ranked(const Caller& caller, const LevelFilter& filter,
                                v1::LevelOrder order, const Page& page,
                                v1::ListLevelStatsResponse& response) -> Task<std::vector<Row>> {
  auto levels = co_await context_.bulk.run(
      caller, store_->levels_by_age(filter, true, kNewestLevel, kMostLevelsRanked + 1));
  if (std::ssize(levels) > kMostLevelsRanked) {
    response.set_truncated(true);
    const auto played =
        co_await context_.bulk.run(caller, store_->most_played_levels(filter, kMostLevelsRanked));
    levels.insert(levels.begin(), played.begin(), played.end());
    std::set<LevelNumber> seen;
    std::erase_if(levels,
                  [&](const ListedLevel& own) { return !seen.insert(own.entry.number).second; });
    levels.resize(kMostLevelsRanked);
  }

  std::vector<Row> rows = co_await rows_of(caller, std::move(levels));
  const auto position_of = [order](const Row& own) {
    return Position{rank_of(own.stats, order), own.number};
  };
  if (const auto start = page.start())
    std::erase_if(rows, [&](const Row& own) { return position_of(own) > *start; });
  std::ranges::sort(rows, std::greater(), position_of);
  rows.resize(std::min(rows.size(), static_cast<std::size_t>(page.items_to_fetch())));
  response.set_next_page_token(page.finish(rows, position_of));
  co_return rows;
}

auto LevelStatsHandlers::rows_of(const Caller& caller, std::vector<ListedLevel> levels)
    -> Task<std::vector<Row>> {
  std::vector<Row> rows;
  rows.reserve(levels.size());
  for (std::span rest(levels); !rest.empty();) {
    const auto slice = take_slice(rest, kRowsReadInSlice);
    co_await context_.bulk.run(caller, add_rows(slice, rows));
  }
  co_return rows;
}

Task<> LevelStatsHandlers::add_rows(std::span<const ListedLevel> levels, std::vector<Row>& rows) {
  Learned stored;
  for (const ListedLevel& level : levels) {
    stored.games[level.entry.game];
    stored.levels[level.entry.number];
  }
  stored = co_await store_->learned(std::move(stored));
  std::map<GameNumber, learning::Curve> curves;
  for (const auto& [game, state] : stored.games) curves.try_emplace(game, state.curve);
  for (const ListedLevel& level : levels) {
    const LevelEntry& entry = level.entry;
    rows.push_back({entry.number,
                    level_stats_from(level, stored.levels[entry.number], curves.at(entry.game))});
    wire::set_game(rows.back().stats, context_.games.name_of(entry.game));
  }
}

}  // namespace stonecutter::service
