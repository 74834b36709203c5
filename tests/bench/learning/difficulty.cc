// The learner on simulated players: see docs/difficulty.md.
#include "bench/learning/crowd.h"
#include "bench/table.h"
#include "levels/parallel.h"

namespace stonecutter::bench {
namespace {

constexpr std::size_t kSeeds = 5;
constexpr std::size_t kPlays = 30;

// The median over the seeds of each of the figures that `measure` gives, after kPlays.
Values figures_of(Crowd::Setup setup, const std::function<Values(Crowd&)>& measure) {
  std::vector<Values> runs(kSeeds);
  levels::parallel_for(kSeeds, 0, [&](std::size_t run) {
    Crowd::Setup own = setup;
    own.seed = run + 1;
    Crowd crowd(own);
    crowd.play(kPlays);
    runs[run] = measure(crowd);
  });
  Values figures;
  for (std::size_t i = 0; i < runs.front().size(); ++i) {
    Values each;
    for (const Values& run : runs) each.push_back(run[i]);
    figures.push_back(median(each));
  }
  return figures;
}

void print_figure(std::string_view measure, double figure, std::string_view aim = "",
                  bool met = true) {
  fmt::print("| {} | {:.3f} | {}{} |\n", measure, figure, aim, mark_unless(met));
}

void print_all() {
  fmt::print("| measure | result | aim |\n| --- | --- | --- |\n");
  const Values honest = figures_of({}, [](Crowd& crowd) {
    Values figures{crowd.rated_agreement(), crowd.learned_agreement(), crowd.win_share(0),
                   crowd.win_share(2), crowd.spread()};
    crowd.play(9 * kPlays);
    figures.insert(figures.end(), {crowd.spread(), crowd.learned_agreement()});
    return figures;
  });
  const auto is_near = [](double share) { return std::abs(share - Crowd::kWinChance) <= 0.07; };
  print_figure("Spearman of the rating with the truth", honest[0]);
  print_figure("Spearman of the learned difficulty with it", honest[1], "0.9", honest[1] >= 0.9);
  print_figure("the same after 300 plays a level", honest[6]);
  print_figure("learned spread over true spread", honest[4]);
  print_figure("the same after 300 plays a level", honest[5], "within 5% of it",
               std::abs((honest[5] / honest[4]) - 1) <= 0.05);
  print_figure("first-try wins of the weakest third", honest[2], "0.53 to 0.67",
               is_near(honest[2]));
  print_figure("of the strongest third", honest[3], "0.53 to 0.67", is_near(honest[3]));

  using enum Crowd::Conduct;
  for (const auto& [conduct, name] : {std::pair(kWinsAll, "win everything"),
                                      {kLosesAll, "lose everything"},
                                      {kLosesMost, "throw three levels in four"}}) {
    const double fall = honest[1] - figures_of({.of_a_tenth = conduct}, [](Crowd& crowd) {
                          return Values{crowd.learned_agreement()};
                        })[0];
    print_figure(fmt::format("fall in Spearman if a tenth {}", name), fall, "under 0.03",
                 fall < 0.03);
  }

  const Values only_wins =
      figures_of({.game = Crowd::Game::kWinOrSkip, .judged = true}, [](Crowd& crowd) {
        return Values{crowd.learned_agreement(), static_cast<double>(crowd.flagged())};
      });
  print_figure("Spearman from wins and skips alone", only_wins[0], "0.8", only_wins[0] >= 0.8);
  print_figure("those players flagged, if their results are judged", only_wins[1], "none",
               only_wins[1] == 0);
}

}  // namespace
}  // namespace stonecutter::bench

int main() { stonecutter::bench::print_all(); }
