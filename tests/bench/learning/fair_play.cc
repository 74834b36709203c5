// How often each kind of simulated player is flagged by its results: see docs/verification.md.
#include <list>

#include "bench/learning/career.h"
#include "bench/table.h"
#include "cli/support/games.h"
#include "levels/parallel.h"

namespace stonecutter::bench {
namespace {

using rules::Mode;

constexpr std::size_t kPlayers = 1'000;
constexpr int kLongCareer = 1'000;

struct Row {
  Habit habit;
  int levels = 0;
  // Of the players who are flagged by then, in percent.
  double at_least = 0;
  double under = 101;
};

constexpr Habit kRival{"honest expert of the second model", Hand::kRivalExpert};
constexpr Habit kStranger{"honest expert of the third model", Hand::kStrangerExpert};
constexpr Habit kCareful{.name = "solver that knows the test", .knows_the_test = true};

constexpr std::array kRows{
    Row{{"solver"}, 30, 95},
    Row{{"solver with its aim nudged", Hand::kNudgedSolver}, 30, 95},
    Row{{.name = "solver that resigns every ten levels", .resigns_after = 10}, 80, 95},
    Row{{.name = "solver that only races", .mode = Mode::kRace}, 80, 95},
    Row{{.name = "solver that plays only the daily", .mode = Mode::kDaily}, 30, 95},
    Row{{.name = "solver that misses once on purpose", .misses_first = 1}, 80},
    Row{{.name = "solver that plays a third of its levels honestly", .honest_share = 1.0 / 3}, 80},
    Row{{"honest expert of the first model", Hand::kExpert}, kLongCareer, 0, 0.5},
    Row{kRival, kLongCareer, 0, 0.5},
    Row{kStranger, kLongCareer, 0, 0.5},
    Row{{"the same, if it only races", Hand::kStrangerExpert, Mode::kRace}, kLongCareer, 0, 0.5},
    Row{{"the same, if it plays only the daily", Hand::kStrangerExpert, Mode::kDaily},
        kLongCareer,
        0,
        0.5}};

// A server as it stands when a player comes to it.
struct Scene {
  const Stock* stock;
  Memory memory;
};

Scene new_server(const Stock& stock) {
  Scene scene{&stock};
  for (std::size_t level = 0; level < stock.size(); ++level)
    scene.memory.levels.push_back({stock.rated(level)});
  return scene;
}

// After 2,000 players, of whom half are average, a tenth experts of any model, and the rest
// novices.
Scene busy_server(const Stock& stock) {
  constexpr std::array kExperts{Hand::kExpert, Hand::kRivalExpert, Hand::kStrangerExpert};
  Scene scene = new_server(stock);
  for (std::size_t i = 0; i < 2'000; ++i) {
    const Hand usual = i % 2 == 0 ? Hand::kAverage : Hand::kNovice;
    const Habit habit{.hand = i % 10 == 1 ? kExperts[i / 10 % kExperts.size()] : usual};
    Career(stock, scene.memory, habit, levels::Random(i)).play(300);
  }
  return scene;
}

struct Tally {
  double flagged_percent = 0;
  int best_score = 0;
};

// Each player comes to the scene alone.
Tally tally(const Scene& scene, const Habit& habit, int levels) {
  std::vector<Tally> each(kPlayers);
  levels::parallel_for(kPlayers, 0, [&](std::size_t i) {
    Memory memory = scene.memory;
    Career career(*scene.stock, memory, habit, levels::Random(i).fork(habit.name));
    career.play(levels);
    each[i] = {career.flagged_at() ? 100.0 / kPlayers : 0, career.best_score()};
  });
  Tally all;
  for (const Tally& own : each)
    all = {all.flagged_percent + own.flagged_percent, std::max(all.best_score, own.best_score)};
  return all;
}

void print_flagged(const std::vector<Scene>& scenes, const Row& row) {
  fmt::print("| {} | {} |", row.habit.name, row.levels);
  for (const Scene& scene : scenes) {
    const double flagged = tally(scene, row.habit, row.levels).flagged_percent;
    fmt::print(" {:.1f}%{} |", flagged,
               mark_unless(row.at_least <= flagged && flagged < row.under));
  }
  fmt::print("\n");
}

void print_best(const std::vector<Scene>& scenes, const Habit& habit) {
  fmt::print("| best score: {} | {} |", habit.name, kLongCareer);
  for (const Scene& scene : scenes)
    fmt::print(" {} |", tally(scene, habit, kLongCareer).best_score);
  fmt::print("\n");
}

void print_all() {
  std::list<Stock> stocks;
  std::vector<Scene> scenes;
  fmt::print("| 1,000 simulated players | levels |");
  for (const service::GameParts& game : cli::built_in_games()) {
    const Stock& stock = stocks.emplace_back(*game.tools);
    scenes.insert(scenes.end(), {new_server(stock), busy_server(stock)});
    fmt::print(" {0}, new | {0}, busy |", game.name());
  }
  fmt::print("\n|");
  for (std::size_t i = 0; i < 2 + scenes.size(); ++i) fmt::print(" --- |");
  fmt::print("\n");
  for (const Row& row : kRows) print_flagged(scenes, row);
  for (const Habit& habit : {kRival, kStranger, kCareful}) print_best(scenes, habit);
}

}  // namespace
}  // namespace stonecutter::bench

int main() { stonecutter::bench::print_all(); }
