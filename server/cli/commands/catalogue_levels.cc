#include <map>

#include "cli/commands/command.h"
#include "cli/support/remote.h"
#include "stonecutter/v1/level_stats.pb.h"
#include "wire/game_names.h"

namespace stonecutter::cli {
namespace {

using Stats = v1::LevelStats;

// As if each level had been met by a few more players to whom it did not happen, so that one
// unlucky player does not put a level first.
double share_of_players(int count, const Stats& level) { return count / (level.players() + 5.0); }

// The highest comes first.
const std::map<std::string, std::function<double(const Stats&)>>& level_orders() {
  static const std::map<std::string, std::function<double(const Stats&)>> orders{
      {"difficulty", &Stats::difficulty},
      {"learned", &Stats::learned_difficulty},
      {"players", &Stats::players},
      {"failed",
       [](const Stats& own) {
         return share_of_players(own.players() - own.first_try_wins(), own);
       }},
      {"skipped", [](const Stats& own) { return share_of_players(own.skips(), own); }},
      {"lost-runs", [](const Stats& own) { return share_of_players(own.lost_runs(), own); }},
      {"misrated", [](const Stats& own) {
         return std::abs(own.learned_difficulty() - own.expected_difficulty());
       }}};
  return orders;
}

class CatalogueLevels final : public Command {
 public:
  std::vector<Flag> flags() override {
    std::vector<std::string> orders;
    for (const auto& entry : level_orders()) orders.push_back(entry.first);
    Flag top = number_flag("--top", top_, 1, INT_MAX, "Only so many of the first");
    top.initial.clear();
    return server_.with_flags(
        {game_name_flag(game_, "Only this game"),
         choice_flag("--sort", order_, orders, "The highest first, instead of the oldest"), top,
         bare_flag("--all", all_, "Also those of days, races and fresh playlists"),
         bare_flag("--reserve", reserve_, "The secret reserve instead"),
         bare_flag("--imported", imported_, "Only those that were imported, whatever their use")});
  }

  void run() override {
    v1::ListLevelStatsRequest request;
    if (!game_.empty()) wire::ask_for_game(request, game_);
    request.set_all(all_);
    if (reserve_) request.set_use(v1::LEVEL_USE_RESERVED);
    request.set_imported(imported_);
    std::vector<Stats> levels;
    server_.for_each_page<v1::ListLevelStatsResponse>(
        "AdminService/ListLevelStats", request, [&](const auto& page) {
          levels.insert(levels.end(), page.levels().begin(), page.levels().end());
        });
    if (!order_.empty()) {
      const auto& measure = level_orders().at(order_);
      std::ranges::sort(levels, {}, [&](const Stats& own) {
        return std::tuple(-measure(own), -own.players(), std::string_view(own.id()));
      });
    }
    levels.resize(std::min(levels.size(), static_cast<std::size_t>(top_)));
    print_lines(levels);
  }

 private:
  AdminConnection server_;
  std::string game_;
  std::string order_;
  int top_ = INT_MAX;
  bool all_ = false;
  bool reserve_ = false;
  bool imported_ = false;
};

}  // namespace

std::unique_ptr<Command> catalogue_levels() { return std::make_unique<CatalogueLevels>(); }

}  // namespace stonecutter::cli
