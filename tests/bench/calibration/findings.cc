#include <functional>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "bench/calibration/report.h"
#include "bench/calibration/statistics.h"
#include "support/built_in_tools.h"

namespace stonecutter::bench {
namespace {

using Findings = std::vector<Finding>;
using levels::ProvedLevel;

template <typename Item>
Values each(const std::vector<Item>& items, const auto& value_of) {
  Values values;
  values.reserve(items.size());
  for (const Item& item : items) values.push_back(static_cast<double>(std::invoke(value_of, item)));
  return values;
}

int difficulty_of(const ProvedLevel& level) { return level.rating.difficulty; }

void add_agreement(const Measurements& measured, Findings& found) {
  const auto add = [&](const char* measure, double least, auto SecondOpinion::* other) {
    const double value =
        spearman(each(measured.sample, difficulty_of), each(measured.opinions, other));
    found.push_back({measure, least > 0 ? fmt::format("{} or more", least) : "",
                     fmt::format("{:.3f}", value), value >= least});
  };
  add("Spearman of difficulty with a rating from other seeds", 0.9,
      &SecondOpinion::difficulty_again);
  add("Spearman of difficulty with the second model's tries", 0.8, &SecondOpinion::rival_tries);
  const double single = spearman(each(measured.opinions, &SecondOpinion::single_run_effort),
                                 each(measured.opinions, &SecondOpinion::rival_tries));
  found.push_back(
      {"Spearman of one solver run's effort with those tries", "", fmt::format("{:.3f}", single)});
}

void add_grades(const Measurements& measured, Findings& found) {
  std::map<levels::Grade, std::vector<int>> tries;
  for (std::size_t i = 0; i < measured.sample.size(); ++i) {
    const std::vector<int>& own = measured.opinions[i].average_player_tries;
    auto& all = tries[levels::grade_of(difficulty_of(measured.sample[i]))];
    all.insert(all.end(), own.begin(), own.end());
  }
  for (const auto& [grade, own] : tries) {
    found.push_back(
        {fmt::format("Average player on `{}`: first-try wins; five tries or more; mean tries",
                     name_of(grade)),
         "",
         fmt::format("{:.0f}%; {:.0f}%; {:.1f}",
                     100 * mean(each(own, [](int count) { return count == 1; })),
                     100 * mean(each(own, [](int count) { return count >= 5; })),
                     mean(each(own, std::identity())))});
  }
}

void add_stock(const Measurements& measured, Findings& found) {
  service::BandCounts bands{};
  for (const ProvedLevel& level : measured.stock) ++bands[service::band_of(difficulty_of(level))];
  const int fewest = std::ranges::min(bands);
  found.push_back({"Levels made; fewest in a band of 50", "every band",
                   fmt::format("{}; {}", measured.stock.size(), fewest), fewest > 0});
}

void add_birds(const Measurements& measured, Findings& found) {
  const Values counts = each(measured.sample, [](const ProvedLevel& level) {
    return level.puzzle.value.as<birds::BirdsPuzzle>().birds.size();
  });
  const Values with =
      each(Values{2, 3, 4, 5}, [&](double birds) { return std::ranges::count(counts, birds); });
  found.push_back({"Levels of 2, 3, 4 and 5 birds", "some of each",
                   fmt::format("{}", fmt::join(with, ", ")), std::ranges::min(with) > 0});
  int exact = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    exact += measured.opinions[i].pixel_exact &&
                     difficulty_of(measured.sample[i]) < rules::kMaxDifficulty
                 ? 1
                 : 0;
  }
  found.push_back({"Levels below 1000 that need a pixel-exact shot", "none", std::to_string(exact),
                   exact == 0});
}

void add_shapes(const Measurements& measured, Findings& found) {
  const auto add_share = [&](const char* measure, rules::Window window, const auto& is_so) {
    Values hits;
    for (const ProvedLevel& level : measured.sample) {
      if (window.holds(difficulty_of(level)))
        hits.push_back(is_so(level.puzzle.value.as<shapes::ShapesPuzzle>()) ? 1 : 0);
    }
    found.push_back({measure, "most", fmt::format("{:.0f}%", 100 * mean(hits)), mean(hits) > 0.5});
  };
  add_share("Below 50: 4 to 6 sides and one cut", {0, 49},
            [](const auto& level) { return level.start.size() <= 6 && level.par == 1; });
  add_share("From 900: 10 to 15 sides, several cuts, rotation and scale", {900, 1'000},
            [](const auto& level) {
              return level.start.size() >= 10 && level.par >= 2 && level.rotate && level.scale;
            });
  const Values pars = each(measured.sample, [](const ProvedLevel& level) {
    return level.puzzle.value.as<shapes::ShapesPuzzle>().par;
  });
  const Values with =
      each(Values{1, 2, 3, 4}, [&](double par) { return std::ranges::count(pars, par); });
  found.push_back({"Levels of par 1, 2, 3 and 4", "", fmt::format("{}", fmt::join(with, ", "))});
  const auto uncut = std::ranges::count(measured.opinions, true, &SecondOpinion::wins_uncut);
  found.push_back({"Levels won with no cut", "none", std::to_string(uncut), uncut == 0});
  const double beaten = mean(each(measured.opinions, &SecondOpinion::par_beaten));
  found.push_back({"Par beaten by a search ten times as long", "under 10%",
                   fmt::format("{:.1f}%", 100 * beaten), beaten < 0.1});
}

void add_rising(const char* measure, const Values& values, Findings& found) {
  const bool rising = std::ranges::adjacent_find(
                          values, [](double a, double b) { return !(a < b); }) == values.end();
  found.push_back({measure, "rising", fmt::format("{:.0f}", fmt::join(values, ", ")), rising});
}

void add_careers(const Measurements& measured, Findings& found) {
  std::map<int, Values> by_place;
  std::vector<Values> run_lengths(levels::kSkills.size());
  Values lost_on;
  Values after_loss;
  std::size_t deals = 0;
  int repeats = 0;
  for (std::size_t n = 0; n < measured.careers.size(); ++n) {
    const Career& career = measured.careers[n];
    std::map<service::LevelNumber, std::size_t> last_seen;
    for (std::size_t i = 0; i < career.size(); ++i, ++deals) {
      const Visit& visit = career[i];
      by_place[visit.levels_beaten].push_back(visit.difficulty);
      const auto [seen, first_time] = last_seen.try_emplace(visit.level, i);
      repeats += !first_time && i - std::exchange(seen->second, i) <= 500 ? 1 : 0;
      if (!visit.lost || i + 1 == career.size()) continue;
      run_lengths[n % run_lengths.size()].push_back(visit.levels_beaten);
      lost_on.push_back(visit.difficulty);
      after_loss.push_back(career[i + 1].difficulty);
    }
  }
  add_rising(
      "Mean difficulty after 0, 5, 10, 20 and 40 levels of a run",
      each(std::vector{0, 5, 10, 20, 40}, [&](int beaten) { return mean(by_place[beaten]); }),
      found);
  found.push_back({"Mean difficulty of the level lost on, and of the next", "falling",
                   fmt::format("{:.0f}, {:.0f}", mean(lost_on), mean(after_loss)),
                   mean(after_loss) < mean(lost_on)});
  add_rising("Median levels in a run: novice, average, expert", each(run_lengths, median), found);
  found.push_back({"Levels repeated within 500", "none", fmt::format("{} in {}", repeats, deals),
                   repeats == 0});
}

}  // namespace

Findings findings(const Measurements& measured) {
  Findings found;
  add_agreement(measured, found);
  add_grades(measured, found);
  add_stock(measured, found);
  add_careers(measured, found);
  (measured.tools->game == &birds::game() ? add_birds : add_shapes)(measured, found);
  return found;
}

}  // namespace stonecutter::bench
