#include <iostream>

#include "cli/commands/command.h"
#include "cli/support/level_input.h"
#include "service/catalogue/level_messages.h"
#include "wire/codec/json.h"

namespace stonecutter::cli {
namespace {

class LevelRate final : public Command {
 public:
  std::vector<Flag> flags() override {
    return input_.with_flags(
        {seed_flag(seed_, "0 rates as the server does; another gives a second opinion")});
  }

  void run() override {
    const auto rated = [&](const service::GameParts& game, const levels::Draft& draft) {
      return levels::prove(*game.tools, draft, seed_).map([&](const levels::ProvedLevel& level) {
        return wire::to_json(service::to_message(game, level));
      });
    };
    for (const std::string& level : input_.work_through("rating", rated))
      std::cout << level << '\n';
  }

 private:
  LevelInput input_;
  std::uint64_t seed_ = 0;
};

}  // namespace

std::unique_ptr<Command> level_rate() { return std::make_unique<LevelRate>(); }

}  // namespace stonecutter::cli
