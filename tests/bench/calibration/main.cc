// Measures what difficulty means: see docs/difficulty.md.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>

#include <fmt/format.h>

#include "bench/calibration/report.h"
#include "cli/support/progress_bar.h"
#include "levels/generate.h"
#include "levels/parallel.h"
#include "service/catalogue/stock_plan.h"
#include "support/built_in_tools.h"

namespace stonecutter::bench {
namespace {

constexpr std::uint64_t kSeed = 2'026;
constexpr std::size_t kSampledPerBand = 50;
constexpr std::size_t kCareers = 1'000;
constexpr std::size_t kCareerLength = 600;

// As much as a server stocks by default, easiest first.
std::vector<levels::ProvedLevel> make_stock(const levels::LevelTools* tools) {
  const service::StockTargets targets;
  const auto easy = static_cast<std::size_t>(targets.easy);
  const auto rest =
      static_cast<std::size_t>(targets.per_band) * (service::kBands - service::band_of(150));
  cli::ProgressBar bar("generating", easy + rest);
  const auto advance = [&](std::size_t made) { bar.advance(made); };
  auto stock = levels::generate({tools, easy, {0, 149}, kSeed}, advance).value();
  const auto harder =
      levels::generate({tools, rest, {150, rules::kMaxDifficulty}, kSeed + 1}, advance).value();
  stock.insert(stock.end(), harder.begin(), harder.end());
  return stock;
}

std::vector<levels::ProvedLevel> evenly_from(const std::vector<levels::ProvedLevel>& stock) {
  const auto band_of = [](const levels::ProvedLevel& level) {
    return service::band_of(level.rating.difficulty);
  };
  std::vector<levels::ProvedLevel> sample;
  for (std::size_t band = 0; band < service::kBands; ++band) {
    const std::span own = std::ranges::equal_range(stock, band, {}, band_of);
    for (std::size_t i = 0; i < kSampledPerBand && !own.empty(); ++i)
      sample.push_back(own[i * own.size() / kSampledPerBand]);
  }
  return sample;
}

template <typename Result>
std::vector<Result> in_parallel(const char* label, std::size_t count, const auto& work) {
  std::vector<Result> results(count);
  cli::ProgressBar bar(label, count);
  levels::parallel_for(count, 0, [&](std::size_t i) {
    results[i] = work(i, levels::Random(kSeed).fork(label).fork(i));
    bar.advance();
  });
  return results;
}

Measurements measure(const levels::LevelTools* tools) {
  Measurements measured{tools, make_stock(tools)};
  measured.sample = evenly_from(measured.stock);
  measured.opinions = in_parallel<SecondOpinion>(
      "measuring", measured.sample.size(), [&](std::size_t i, levels::Random random) {
        return second_opinion(measured.sample[i], random);
      });
  const Arcade arcade(measured.stock);
  measured.careers =
      in_parallel<Career>("careers", kCareers, [&](std::size_t i, levels::Random random) {
        return arcade.career(levels::kSkills[i % levels::kSkills.size()], kCareerLength, random);
      });
  return measured;
}

// Prints a Markdown table, and returns whether every aim is met.
bool print_table(std::span<const Measurements> games) {
  struct Row {
    Finding first;
    std::vector<std::string> values;
  };
  std::vector<Row> rows;
  bool all_met = true;
  for (const Measurements& measured : games) {
    for (const Finding& finding : findings(measured)) {
      auto row = std::ranges::find(rows, finding.measure,
                                   [](const Row& own) { return own.first.measure; });
      if (row == rows.end())
        row = rows.insert(row, {finding, std::vector<std::string>(games.size())});
      row->values[static_cast<std::size_t>(&measured - games.data())] =
          finding.value + (finding.met ? "" : " **missed**");
      all_met = all_met && finding.met;
    }
  }
  std::cout << "| measure | aim | birds | shapes |\n| --- | --- | --- | --- |\n";
  for (const Row& row : rows)
    std::cout << fmt::format("| {} | {} | {} |\n", row.first.measure, row.first.aim,
                             fmt::join(row.values, " | "));
  return all_met;
}

}  // namespace
}  // namespace stonecutter::bench

int main(int argc, char** argv) {
  namespace bench = stonecutter::bench;
  if (argc != 2 || !std::filesystem::is_directory(argv[1])) {
    std::cerr << "usage: calibrate FOLDER, an existing folder for the plots\n";
    return 2;
  }
  std::vector<bench::Measurements> games(stonecutter::test::built_in_tools().size());
  std::ranges::transform(stonecutter::test::built_in_tools(), games.begin(), bench::measure);
  std::ofstream(std::filesystem::path(argv[1]) / "agreement.svg") << bench::agreement_plots(games);
  std::ofstream(std::filesystem::path(argv[1]) / "sawtooth.svg") << bench::sawtooth_plots(games);
  return bench::print_table(games) ? 0 : 1;
}
