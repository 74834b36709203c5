#include <iostream>

#include "cli/commands/command.h"
#include "cli/support/level_input.h"
#include "evidence/level_id.h"
#include "levels/draw/sheet.h"

namespace stonecutter::cli {
namespace {

class LevelDraw final : public Command {
 public:
  std::vector<Flag> flags() override {
    return input_.with_flags(
        {number_flag("--columns", columns_, 1, 100, "Levels in each row of a contact sheet")});
  }

  void run() override {
    const auto cards = input_.work_through("drawing", [](const service::GameParts& game,
                                                         const levels::Draft& draft) {
      return levels::draw_card(*game.tools, draft, evidence::level_id(draft.puzzle).substr(0, 8));
    });
    std::cout << levels::draw_sheet(cards, static_cast<std::size_t>(columns_));
  }

 private:
  LevelInput input_;
  int columns_ = 4;
};

}  // namespace

std::unique_ptr<Command> level_draw() { return std::make_unique<LevelDraw>(); }

}  // namespace stonecutter::cli
