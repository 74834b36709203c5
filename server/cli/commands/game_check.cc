#include <iostream>
#include <mutex>

#include <fmt/format.h>

#include "cli/commands/command.h"
#include "cli/game_check/trial.h"
#include "cli/support/files.h"
#include "cli/support/game_flags.h"
#include "games/program/host/probe.h"
#include "wire/codec/level_file.h"

namespace stonecutter::cli {
namespace {

constexpr std::chrono::seconds kPatienceForPipes{10};

class GameCheck final : public Command {
 public:
  std::vector<Flag> flags() override {
    return with_program_limits(
        {required(text_flag("PATH", "", trial_.file, "The game's program")),
         list_flag("FILE", "", level_files_, "Levels to try it on, besides any that it generates")},
        trial_.settings);
  }

  void run() override {
    trial_.settings.judges = 1;
    trial_.settings.asks_again = false;
    trial_.settings.on_failure = [this](std::string_view, std::string_view,
                                        std::string_view detail) {
      const std::scoped_lock lock(mutex_);
      last_breakdown_ = detail;
    };
    if (check_pipes()) check_methods();
    if (!trial_.fit) throw std::runtime_error(trial_.file + " is not fit to serve");
    const program::Description& game = trial_.program->description();
    std::cout << fmt::format("{}, version {}, is fit to serve\n", game.name, game.version);
  }

 private:
  // False if nothing more can be asked. Throws if the program cannot start.
  bool check_pipes() {
    program::PipeManners manners;
    try {
      manners =
          program::probe_pipes({std::filesystem::absolute(trial_.file), trial_.settings.memory_mib},
                               "describe", program::kDescribeParams, kPatienceForPipes);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(trial_.file + ": " + error.what());
    }
    Findings findings("it starts and answers");
    if (manners.answers && !manners.answers_at_once) {
      findings.fail("its output is not flushed: it answers only once its input has ended");
    } else {
      trial_.program = trial_.start();
    }
    if (manners.answers && !manners.ends_with_its_input)
      findings.warn("it goes on running when its input ends");
    trial_.report(findings);
    return findings.passes();
  }

  void check_methods() {
    check_generate(trial_);
    read_levels();
    if (trial_.levels.empty() && trial_.fit)
      throw UsageError("the game cannot generate levels, so give a file of some, with solutions");
    if (!trial_.levels.empty()) check_validate(trial_);
    if (trial_.levels.empty()) return;
    check_solutions(trial_);
    check_odd_levels(trial_);
    check_draw(trial_);
    check_judge(trial_);

    // No request is blamed for what a process does after its reply.
    const std::scoped_lock lock(mutex_);
    if (!trial_.fit || last_breakdown_.empty()) return;
    Findings findings("it keeps running between requests");
    findings.fail(last_breakdown_);
    trial_.report(findings);
  }

  void read_levels() {
    const std::string& name = trial_.program->description().name;
    for (const std::string& path : level_files_) {
      const auto filed = wire::read_level_file(path, read_file(path));
      if (!filed) throw std::runtime_error(filed.error());
      for (const auto& [level, place] : *filed) {
        if (level.custom().game_name() != name)
          throw std::runtime_error(place + ": custom.gameName: must be " + name);
        trial_.levels.push_back({place, level.custom().text()});
        if (level.solution().has_custom())
          trial_.levels.back().solution = level.solution().custom().text();
      }
    }
  }

  std::vector<std::string> level_files_;
  std::mutex mutex_;
  std::string last_breakdown_;
  Trial trial_{.out = std::cout};
};

}  // namespace

std::unique_ptr<Command> game_check() { return std::make_unique<GameCheck>(); }

}  // namespace stonecutter::cli
