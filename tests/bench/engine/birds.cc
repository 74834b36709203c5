#include <algorithm>
#include <stdexcept>

#include "bench/engine/box2d_judge.h"
#include "bench/engine/measures.h"
#include "bench/table.h"
#include "games/birds/levels/solver.h"
#include "games/birds/levels/sweep.h"
#include "games/birds/room.h"
#include "levels/generate.h"

namespace stonecutter::bench {
namespace {

constexpr int kBirdsRounds = 5;

struct Scene {
  const birds::BirdsPuzzle* level;
  birds::Shot shot;
};

// On each level a third of the shots win, from near its solution. The rest are thrown at a bird.
std::vector<Scene> scenes_on(const std::vector<levels::ProvedLevel>& made) {
  constexpr int kShotsPerLevel = 48;
  levels::Random random(1);
  std::vector<Scene> scenes;
  for (const levels::ProvedLevel& proved : made) {
    const auto& level = proved.puzzle.value.as<birds::BirdsPuzzle>();
    const birds::BirdsView aiming(level);
    const auto near_win = [&] {
      birds::Shot shot = proved.solution.as<birds::Shot>();
      shot.velocity = birds::legal_velocity(levels::point_of(shot.velocity) +
                                            levels::random_point(200, random));
      return shot;
    };
    const auto guess = [&] {
      return aiming.play(aiming.guess(random), levels::steady_hand).as<birds::Shot>();
    };
    for (int i = 0; i < kShotsPerLevel;) {
      const bool to_win = i % 3 == 0;
      const birds::Shot shot = to_win ? near_win() : guess();
      if (judge(level, shot, false).won != to_win) continue;
      scenes.push_back({&level, shot});
      ++i;
    }
  }
  // A server does not see one level many times in a row, which would train the branch predictor.
  for (std::size_t i = scenes.size(); i > 1; --i) std::swap(scenes[i - 1], scenes[random.below(i)]);
  return scenes;
}

// Says how closely Box2D plays the same game, and refuses to measure against it if it does not.
std::string agreement(Box2dJudge& box2d, const std::vector<Scene>& scenes) {
  double first_hits = 0;
  double verdicts = 0;
  for (const auto& [level, shot] : scenes) {
    const birds::ShotResult own = judge(*level, shot, false);
    const std::vector<birds::Hit> hits = box2d.hits(*level, shot);
    const bool neither = hits.empty() && own.hits.empty();
    first_hits += neither || (!hits.empty() && !own.hits.empty() && hits[0] == own.hits[0]) ? 1 : 0;
    verdicts += own.won == (hits.size() == level->birds.size()) ? 1 : 0;
  }
  const auto count = static_cast<double>(scenes.size());
  std::string shares = fmt::format("the same first hit in {:.1f}%, and verdict in {:.1f}%",
                                   100 * first_hits / count, 100 * verdicts / count);
  if (first_hits < 0.98 * count || verdicts < 0.9 * count) {
    throw std::runtime_error("Box2D plays another game: " + shares);
  }
  return shares;
}

// A trial whose result is the microseconds that `work` takes on a scene.
Trial per_scene(const std::vector<Scene>& scenes, const auto& work) {
  const Trial all = timed([&scenes, work] { std::ranges::for_each(scenes, work); });
  return [&scenes, all] { return 1e6 * all() / static_cast<double>(scenes.size()); };
}

void measure_judging_shots(const std::vector<levels::ProvedLevel>& made) {
  constexpr double kAim = 300;
  const std::vector<Scene> scenes = scenes_on(made);
  std::vector<Scene> misses = scenes;
  std::erase_if(misses, [](const Scene& own) { return judge(*own.level, own.shot, true).won; });
  Box2dJudge box2d;
  const std::string shares = agreement(box2d, scenes);
  const auto times =
      medians(kBirdsRounds,
              {per_scene(scenes, [](const Scene& own) { judge(*own.level, own.shot, false); }),
               per_scene(scenes, [&](const Scene& own) { box2d.hits(*own.level, own.shot); }),
               per_scene(misses, [](const Scene& own) { judge(*own.level, own.shot, true); })});
  const double ratio = times[1] / times[0];
  print_row("judging a shot, without aim assist", fmt::format("{:.2f} µs", times[0]),
            fmt::format("Box2D: {:.0f} µs ({})", times[1], shares),
            fmt::format("{:.0f} times", ratio), fmt::format("{} times", kAim), ratio >= kAim);
  print_row("judging a miss with aim assist, which flies nine shots",
            fmt::format("{:.2f} µs", times[2]), "", "", "", true);
}

// Both sweeps run to the end, and must find the same wins.
void measure_sweeping(const std::vector<levels::ProvedLevel>& made) {
  constexpr double kAim = 10;
  constexpr std::size_t kLevelsSwept = 20;
  using birds::kSweepSpacing;
  using Wins = std::vector<std::vector<birds::Shot>>;
  const auto sweeping = [&made](Wins& wins, const auto& sweep) {
    return timed([&made, &wins, sweep] {
      for (std::size_t i = 0; i < kLevelsSwept; ++i) {
        wins[i] = sweep(made[i * made.size() / kLevelsSwept].puzzle.value.as<birds::BirdsPuzzle>());
      }
    });
  };
  const auto as_the_solver = [](const birds::BirdsPuzzle& level) {
    return birds::brute_force(level, kSweepSpacing, SIZE_MAX);
  };
  const auto tick_by_tick = [](const birds::BirdsPuzzle& level) {
    return birds::sweep(kSweepSpacing, SIZE_MAX, [&](const birds::Shot& shot) {
      birds::Flight flight(level, shot);
      while (!flight.won() && !flight.landed()) flight.step();
      return flight.won();
    });
  };
  Wins own(kLevelsSwept);
  Wins plain(kLevelsSwept);
  const auto times =
      medians(kBirdsRounds, {sweeping(own, as_the_solver), sweeping(plain, tick_by_tick)});
  if (own != plain) throw std::runtime_error("the solver's sweep differs from the plain one");
  const auto aims = birds::sweep(kSweepSpacing, SIZE_MAX, [](const auto&) { return true; });
  const double to_microseconds = 1e6 / static_cast<double>(kLevelsSwept * aims.size());
  const double ratio = times[1] / times[0];
  print_row("the solver's sweep, a shot", fmt::format("{:.3f} µs", times[0] * to_microseconds),
            fmt::format("tick by tick: {:.2f} µs", times[1] * to_microseconds),
            fmt::format("{:.0f} times", ratio), fmt::format("{} times", kAim), ratio >= kAim);
}

}  // namespace

void measure_birds() {
  const auto made = levels::generate({.tools = &birds::Room::tools(), .count = 100, .threads = 1});
  measure_judging_shots(made.value());
  measure_sweeping(made.value());
  measure_making(birds::Room::tools(), 200, 30);
}

}  // namespace stonecutter::bench
