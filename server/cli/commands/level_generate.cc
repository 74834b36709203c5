#include <iostream>

#include "cli/commands/command.h"
#include "cli/support/game_flags.h"
#include "cli/support/progress_bar.h"
#include "levels/generate.h"
#include "service/catalogue/level_messages.h"
#include "wire/codec/json.h"

namespace stonecutter::cli {
namespace {

class LevelGenerate final : public Command {
 public:
  std::vector<Flag> flags() override {
    return games_.with_flags(
        {games_.choice_flag("The game to make levels of"),
         number_flag("--count", count_, 1, 100'000, "How many"),
         seed_flag(seed_, "The same seed gives the same levels"),
         number_flag("--min-difficulty", range_.lowest, 0, rules::kMaxDifficulty,
                     "The levels are spread evenly from this"),
         number_flag("--max-difficulty", range_.highest, 0, rules::kMaxDifficulty, "To this"),
         threads_flag(threads_)});
  }

  void run() override {
    if (range_.lowest > range_.highest)
      throw UsageError("--min-difficulty must not be above --max-difficulty");
    const service::GameParts& game = games_.chosen();
    const auto made = generate(*game.tools);
    if (!made) throw std::runtime_error(made.error());
    for (const auto& level : *made)
      std::cout << wire::to_json(service::to_message(game, level)) << '\n';
  }

 private:
  [[nodiscard]] tl::expected<std::vector<levels::ProvedLevel>, std::string> generate(
      const levels::LevelTools& tools) const {
    const levels::GenerationRequest request{&tools, static_cast<std::size_t>(count_), range_, seed_,
                                            static_cast<unsigned>(threads_)};
    ProgressBar bar("generating", request.count);
    return levels::generate(request, [&](std::size_t made) { bar.advance(made); });
  }

  GameFlags games_;
  int count_ = 10;
  std::uint64_t seed_ = 1;
  rules::Window range_;
  int threads_ = 0;
};

}  // namespace

std::unique_ptr<Command> level_generate() { return std::make_unique<LevelGenerate>(); }

}  // namespace stonecutter::cli
