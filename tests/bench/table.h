#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <string_view>
#include <vector>

#include <fmt/core.h>

// What the benchmarks of docs/performance.md share: taking medians, and printing a row.
namespace stonecutter::bench {

using Stopwatch = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;
using Trial = std::function<double()>;

// The median result of each trial. They take turns, so that a slow spell falls on all alike.
inline std::vector<double> medians(int rounds, const std::vector<Trial>& trials) {
  std::vector<std::vector<double>> results(trials.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < trials.size(); ++i) results[i].push_back(trials[i]());
  }
  std::vector<double> middles;
  for (std::vector<double>& own : results) {
    std::ranges::sort(own);
    middles.push_back(own.at(own.size() / 2));
  }
  return middles;
}

struct SideBySide {
  double first;
  double second;
  double ratio;
};

// The medians of two trials and of their ratio. That is taken within each round, since the
// machine's speed drifts between them.
inline SideBySide side_by_side(int rounds, const Trial& first, const Trial& second) {
  SideBySide last{};
  const std::vector<double> middles =
      medians(rounds, {[&] { return last.first = first(); }, [&] { return last.second = second(); },
                       [&] { return last.first / last.second; }});
  return {middles[0], middles[1], middles[2]};
}

// A trial whose result is the seconds that `work` takes.
inline Trial timed(std::function<void()> work) {
  return [work = std::move(work)] {
    const auto start = Stopwatch::now();
    work();
    return Seconds(Stopwatch::now() - start).count();
  };
}

// What stands beside a figure that misses its aim.
inline std::string_view mark_unless(bool met) { return met ? "" : ": **missed**"; }

// A row of the table that scripts/bench heads. `ratio` sets the figure against its baseline.
inline void print_row(std::string_view work, std::string_view figure, std::string_view baseline,
                      std::string_view ratio, std::string_view aim, bool met) {
  fmt::print("| {} | {} | {} | {} | {}{} |\n", work, figure, baseline, ratio, aim,
             mark_unless(met));
  static_cast<void>(std::fflush(stdout));
}

}  // namespace stonecutter::bench
