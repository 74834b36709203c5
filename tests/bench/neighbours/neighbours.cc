// What honest players notice while one address does its worst, within the default limits.
#include <iostream>

#include "bench/neighbours/deeds.h"

namespace stonecutter::bench {
namespace {

constexpr double kMostTimesQuiet = 3;
constexpr double kUnnoticedMilliseconds = 25;
constexpr double kMostGrowthInBytes = 50e6;

struct Row {
  std::string_view name;
  std::string_view description;
  void (*seed)(Seeder&);
  std::string (*deed)(Neighbour&);
  Seconds spell{4};
};

std::string do_nothing(Neighbour& neighbour) {
  neighbour.begin_spell();
  return {};
}

// Rows with the same seed stand together. They share a database if it is slow to make.
std::vector<Row> rows_named(const test::Words& names) {
  using namespace deeds;
  std::vector<Row> rows{
      {"quiet", "nothing", seed_reserve, do_nothing},
      {"races", "two guests loop `CreateRace`, `JoinRace`, `LeaveRace`", seed_reserve,
       abandon_races},
      {"watches", "16 `WatchRace`s opened and cancelled, and a 17th", seed_reserve, cancel_watches,
       Seconds(2)},
      {"lobby", "100 guests hold 1,600 streams on a lobby that others join and leave", seed_reserve,
       crowd_a_lobby},
      {"moves", "200 guests move at their full rate", seed_reserve, move_in_a_crowd},
      {"churn", "wins, sign-outs and deletions in a loop", seed_reserve, come_and_go},
      {"import-json", "imports 16 MB of empty levels, as JSON", seed_reserve, import_empty_json,
       Seconds(2)},
      {"import-binary", "the same in binary", seed_reserve, import_empty_binary, Seconds(2)},
      {"replays", "`GetReplay` 100 times a second, and `UpdatePlayer`, of a guest with 11,000 runs",
       seed_many_runs, ask_for_replays},
      {"pages", "95 pages of that guest's `ListRuns` at once", seed_many_runs, list_all_runs},
      {"deletion", "`DeletePlayer` with 500,000 moves", seed_many_moves, delete_veteran},
      {"held-exports", "four slow readers of exports", seed_one_board, hold_exports},
      // Longer than the server waits for a reader that takes nothing.
      {"slow-export", "an export read at 32 KiB/s", seed_one_board, read_export_slowly,
       Seconds(13)},
      {"dropped-exports",
       "four exports of a million entries, closed at the first bytes, over and over",
       seed_large_boards, drop_exports},
      {"past-boards", "cycles through 12 past boards of 100,000", seed_large_boards,
       cycle_past_boards}};
  for (const std::string& name : names) {
    if (std::ranges::count(rows, name, &Row::name) == 0)
      throw std::runtime_error("there is no row " + name);
  }
  if (!names.empty()) {
    std::erase_if(rows, [&](const Row& row) {
      return row.deed != do_nothing && std::ranges::count(names, row.name) == 0;
    });
  }
  return rows;
}

}  // namespace

void measure_neighbours(const test::Words& rows, const std::string& program) {
  const std::vector<Row> chosen = rows_named(rows);
  std::cout << fmt::format(
      "{} simulated players make {} calls a second. Aims: their p99 within {} times the quiet one "
      "or under {} ms, none refused, and memory up by under {} MB.\n\n"
      "| row | one other address | honest p99 | refused | memory | what it got |\n"
      "| --- | --- | --- | --- | --- | --- |\n",
      HonestPlayers::kCount, HonestPlayers::kCallsASecond, kMostTimesQuiet, kUnnoticedMilliseconds,
      kMostGrowthInBytes / 1e6);
  std::optional<Rig> rig;
  void (*seeded)(Seeder&) = nullptr;
  double quiet = 0;
  for (const Row& row : chosen) {
    // A new process has no work left over, and no freed memory in which growth could hide.
    if (std::exchange(seeded, row.seed) == row.seed && row.seed != deeds::seed_reserve) {
      rig->restart();
    } else {
      rig.emplace(Setup{.release = program, .seed = row.seed, .rate_limit = true});
    }
    Neighbour neighbour(*rig, row.spell);
    const std::string got = row.deed(neighbour);
    const auto [honest, growth] = neighbour.end_spell();
    if (row.deed == do_nothing) quiet = honest.p99;
    std::cout << fmt::format(
        "| {} | {} | {:.1f} ms{} | {}{} | {:+.0f} MB{} | {} |\n", row.name, row.description,
        honest.p99,
        mark_unless(honest.p99 <= kMostTimesQuiet * quiet || honest.p99 < kUnnoticedMilliseconds),
        honest.refused, mark_unless(honest.refused == 0), growth / 1e6,
        mark_unless(growth < kMostGrowthInBytes), got);
  }
}

}  // namespace stonecutter::bench
