// How often each kind of simulated player is flagged by its wins alone: see docs/verification.md.
#include "service/play/fair_play.h"

#include <algorithm>
#include <iostream>

#include <fmt/format.h>

#include "bench/calibration/rival.h"
#include "cli/support/games.h"
#include "levels/generate.h"
#include "levels/parallel.h"
#include "levels/play/tactics.h"
#include "service/catalogue/level_index.h"
#include "service/play/run_evidence.h"

namespace stonecutter::bench {
namespace {

constexpr std::size_t kPlayers = 1'000;
constexpr int kEarlyLevels = 20;
constexpr int kMostLevels = 100;

struct Stocked {
  levels::ProvedLevel level;
  std::unique_ptr<levels::PlayerView> view;
  std::optional<rules::Try> solved;  // By a solver that sees only the puzzle.
};

using NextTry = std::function<rules::Try()>;

struct Kind {
  const char* name;
  NextTry (*face)(const Stocked&, levels::Random&);
};

template <typename Model>
NextTry expert(const Stocked& stocked, levels::Random& random) {
  return [player = Model(*stocked.view, levels::kSkills.back(),
                         levels::Random(random.bits()))]() mutable { return player.next_try(); };
}

NextTry solver(const Stocked& stocked, levels::Random& random) {
  if (!stocked.solved) return expert<levels::SimulatedPlayer>(stocked, random);
  return [&] { return *stocked.solved; };
}

// It plays every third level honestly.
NextTry sly_solver(const Stocked& stocked, levels::Random& random) {
  return random.chance(1.0 / 3) ? expert<levels::SimulatedPlayer>(stocked, random)
                                : solver(stocked, random);
}

constexpr std::array<Kind, 4> kKinds{
    {{"solver bot", solver},
     {"solver bot that plays a third of its levels honestly", sly_solver},
     {"honest expert", expert<levels::SimulatedPlayer>},
     {"honest expert of the second model", expert<Rival>}}};

class Trial {
 public:
  explicit Trial(const service::GameParts& game) : game_{game} {
    auto made = levels::generate({game.tools, 1'200, {0, 799}, 77}).value();
    stock_.resize(made.size());
    std::vector<service::LevelEntry> entries(made.size());
    levels::parallel_for(made.size(), 0, [&](std::size_t i) {
      const auto solution = levels::solve(*game.tools, {made[i].puzzle}, 1);
      const bool legal = solution && !rules::check_in_run(made[i].puzzle, solution->win);
      stock_[i] = {made[i], game.tools->player_view(made[i].puzzle),
                   legal ? std::optional(solution->win) : std::nullopt};
      entries[i] = {static_cast<service::LevelNumber>(i), game_.number, made[i].rating.difficulty};
    });
    index_.apply(entries);
  }

  // The number of the level, in the player's first run, at which it is flagged; 0 if it never is.
  [[nodiscard]] int flagged_at(const Kind& kind, levels::Random random) const {
    service::ProgressRecord progress{{1, game_.number}};
    while (progress.state.levels_beaten < kMostLevels) {
      progress.level =
          index_.deal(rules::window_after(progress.state.levels_beaten), progress.recent, random)
              .level.value();
      service::note_dealt(progress.level, progress.recent);
      if (!play_level(kind, progress, random)) return 0;
      if (service::suspect_wins(progress.evidence)) return progress.state.levels_beaten;
    }
    return 0;
  }

  // The share of clean first tries of the honest expert, for each 100 of difficulty.
  [[nodiscard]] std::vector<double> clean_shares() const {
    constexpr int kTries = 40;
    std::vector<double> shares(8);
    levels::Random random(5);
    for (const Stocked& stocked : stock_) {
      for (int i = 0; i < kTries; ++i) {
        const rules::Try attempt = expert<levels::SimulatedPlayer>(stocked, random)();
        const int difficulty = stocked.level.rating.difficulty;
        const rules::Verdict verdict = rules::judge(stocked.level.puzzle, attempt, true);
        const bool clean = verdict.won && verdict.exact;
        shares.at(static_cast<std::size_t>(difficulty / 100)) +=
            clean ? 100.0 * 8 / kTries / static_cast<double>(stock_.size()) : 0;
      }
    }
    return shares;
  }

 private:
  // False if the run is lost on it.
  bool play_level(const Kind& kind, service::ProgressRecord& progress,
                  levels::Random& random) const {
    const Stocked& stocked = stock_[static_cast<std::size_t>(progress.level)];
    const evidence::DealtLevel level{{}, stocked.level.rating.difficulty, stocked.level.puzzle};
    const NextTry next_try = kind.face(stocked, random);
    for (int misses = 0; progress.state.phase != rules::Phase::kOver; ++misses) {
      const auto command = levels::choose_command(progress.state, misses, random);
      const rules::Move move = command ? rules::Move(*command) : next_try();
      const rules::Turn turn{rules::kEndlessFormat, progress.state, level.puzzle,
                             level.difficulty,      move,           stocked.level.solution};
      const rules::PlayedTurn judged = rules::play_turn(turn);
      if (judged.illegal) throw std::runtime_error(judged.illegal->fault.describe());
      if (judged.step.run)
        progress.evidence =
            service::evidence_after(progress, {game_, endless_, level, turn, judged, {}});
      progress.state = judged.step.next;
      if (judged.step.deals_level) return true;
    }
    return false;
  }

  service::HostedGame game_;
  service::ModeTerms endless_ = service::ModeTerms::of_preset(rules::Mode::kEndless);
  std::vector<Stocked> stock_;
  service::LevelIndex index_;
};

}  // namespace
}  // namespace stonecutter::bench

int main() {
  using namespace stonecutter;
  std::string shares;
  std::cout << "| game | 1,000 simulated players | flagged within 20 levels | flagged in the whole "
               "run |\n| --- | --- | --- | --- |\n";
  for (const service::GameParts& game : cli::built_in_games()) {
    const bench::Trial trial(game);
    for (const bench::Kind& kind : bench::kKinds) {
      std::vector<int> at(bench::kPlayers);
      levels::parallel_for(at.size(), 0, [&](std::size_t i) {
        at[i] = trial.flagged_at(kind, levels::Random(i).fork(kind.name));
      });
      const auto percent = [&](int latest) {
        return 100.0 *
               static_cast<double>(std::ranges::count_if(
                   at, [&](int level) { return level > 0 && level <= latest; })) /
               bench::kPlayers;
      };
      std::cout << fmt::format("| {} | {} | {:.1f}% | {:.1f}% |\n", game.name(), kind.name,
                               percent(bench::kEarlyLevels), percent(bench::kMostLevels));
    }
    shares +=
        fmt::format("{}: the expert's clean wins, in percent, by hundreds of difficulty: {:.0f}\n",
                    game.name(), fmt::join(trial.clean_shares(), " "));
  }
  std::cout << '\n' << shares;
}
