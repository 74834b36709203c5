#include "service/admin/level_stats_handlers.h"

#include "learning/learner.h"
#include "service/api/page.h"
#include "wire/game_names.h"

namespace stonecutter::service {
namespace {

// JSON shows a wider number as a string.
std::int32_t capped(std::int64_t count) {
  return static_cast<std::int32_t>(
      std::min<std::int64_t>(count, std::numeric_limits<std::int32_t>::max()));
}

v1::LevelStats stats_of(const ListedLevel& level, const learning::LevelState& state,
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
  return stats;
}

}  // namespace

Task<v1::ListLevelStatsResponse> LevelStatsHandlers::list_level_stats(
    const Caller&, const v1::ListLevelStatsRequest& request) {
  const auto game = context_.games.named_if_any(request);
  const Page page("level-stats", 0, request.page_token());
  const auto first = static_cast<LevelNumber>(
      std::min<std::int64_t>(page.start_or(0), std::numeric_limits<LevelNumber>::max()));
  std::vector<ListedLevel> levels = co_await store_->all_levels(first, kLevelsPerStatsPage + 1);
  v1::ListLevelStatsResponse response;
  if (std::ssize(levels) > kLevelsPerStatsPage) {
    response.set_next_page_token(page.token_for({levels.back().entry.number}));
    levels.pop_back();
  }
  std::erase_if(levels, [&](const ListedLevel& own) { return game && own.entry.game != game; });

  Learned stored;
  for (const auto& [entry, id] : levels) {
    stored.games[entry.game];
    stored.levels[entry.number];
  }
  stored = co_await store_->learned(std::move(stored));
  for (const ListedLevel& level : levels) {
    const LevelEntry& entry = level.entry;
    const learning::LevelState& state = stored.levels[entry.number];
    const bool is_designers = entry.use == LevelUse::kCatalogue || entry.use == LevelUse::kPrivate;
    if (!is_designers && (!request.all() || state.counts.players == 0)) continue;
    v1::LevelStats& added = *response.add_levels() =
        stats_of(level, state, learning::Curve(stored.games[entry.game].curve));
    wire::set_game(added, context_.games.name_of(entry.game));
  }
  co_return response;
}

}  // namespace stonecutter::service
