#include <fmt/core.h>

#include "bench/calibration/plot.h"
#include "bench/calibration/report.h"
#include "levels/draw/svg.h"

namespace stonecutter::bench {
namespace {

constexpr double kWidth = 2 * Plot::kSize.real();
constexpr std::size_t kVisitsShown = 200;

Plot::Axis difficulty_axis(const char* label) { return {label, rules::kMaxDifficulty, 200}; }

std::string one_row_each(std::span<const Measurements> games, const auto& row_of) {
  std::string body;
  double top = 0;
  for (const Measurements& measured : games) {
    body += levels::svg::group({0, top}, 1, row_of(measured, measured.tools->game->name()));
    top += Plot::kSize.imag();
  }
  return levels::svg::document({kWidth, top}, body);
}

}  // namespace

std::string agreement_plots(std::span<const Measurements> games) {
  return one_row_each(games, [](const Measurements& measured, std::string_view game) {
    Values difficulty;
    Values again;
    Values tries;
    for (std::size_t i = 0; i < measured.sample.size(); ++i) {
      difficulty.push_back(measured.sample[i].rating.difficulty);
      again.push_back(measured.opinions[i].difficulty_again);
      tries.push_back(measured.opinions[i].rival_tries);
    }
    Plot left(fmt::format("{}: rated again", game), difficulty_axis("difficulty"),
              difficulty_axis("difficulty from other seeds"));
    Plot right(fmt::format("{}: a second simulated player", game), difficulty_axis("difficulty"),
               {"mean tries", kLongPatience + 1, 5});
    return left.dots(difficulty, again).svg() +
           levels::svg::group({Plot::kSize.real(), 0}, 1, right.dots(difficulty, tries).svg());
  });
}

std::string sawtooth_plots(std::span<const Measurements> games) {
  return one_row_each(games, [](const Measurements& measured, std::string_view game) {
    Values difficulty;
    Values lost_at;
    Values lost_on;
    for (const Visit& visit : std::span(measured.careers.at(1)).first(kVisitsShown)) {
      if (visit.lost) {
        lost_at.push_back(static_cast<double>(difficulty.size()));
        lost_on.push_back(visit.difficulty);
      }
      difficulty.push_back(visit.difficulty);
    }
    Plot plot(
        fmt::format("{}: the first career of average skill (simulated; red marks a loss)", game),
        {"levels dealt", kVisitsShown, 25}, difficulty_axis("difficulty"), kWidth);
    return plot.line(difficulty).dots(lost_at, lost_on, "#d00", 5).svg();
  });
}

}  // namespace stonecutter::bench
