#include <iostream>

#include "cli/commands/command.h"
#include "cli/support/level_input.h"
#include "levels/proof.h"
#include "wire/codec/json.h"
#include "wire/game_codec.h"

namespace stonecutter::cli {
namespace {

class LevelSolve final : public Command {
 public:
  std::vector<Flag> flags() override {
    return input_.with_flags({seed_flag(seed_, "Another seed searches differently")});
  }

  void run() override {
    const auto solved = [&](const service::GameParts& game, const levels::Draft& draft) {
      return levels::solve(*game.tools, draft, seed_).map([&](const levels::Solution& solution) {
        return wire::to_json(game.codec->to_message(solution.win));
      });
    };
    for (const std::string& move : input_.work_through("solving", solved))
      std::cout << move << '\n';
  }

 private:
  LevelInput input_;
  std::uint64_t seed_ = 0;
};

}  // namespace

std::unique_ptr<Command> level_solve() { return std::make_unique<LevelSolve>(); }

}  // namespace stonecutter::cli
