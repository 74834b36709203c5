#pragma once

#include <functional>
#include <memory>

#include "evidence/verify/export_reader.h"
#include "levels/draw/drawing.h"
#include "levels/level_tools.h"
#include "rules/game_failure.h"
#include "rules/program_health.h"
#include "wire/game_codec.h"

namespace stonecutter::service {

// All that the service is given of a game. The parts must outlive it.
struct GameParts {
  const wire::GameCodec* codec = nullptr;
  const evidence::ExportReader* export_reader = nullptr;
  const levels::LevelTools* tools = nullptr;

  // Only for a game whose rules run in a program of its own. It returns at once, and `done` is
  // called on any thread. A try that is judged `apart` cannot hold up the others. Whatever else
  // needs such a game's rules blocks, and throws rules::GameFailure.
  using Judged = tl::expected<rules::Verdict, rules::GameFailure>;
  std::function<void(const rules::Puzzle&, const rules::Try&, bool apart,
                     std::function<void(Judged)> done)>
      judge_later;
  // The same for a picture, which holds up nothing but other pictures. The try may be null.
  using Drawn = tl::expected<levels::Drawing, rules::GameFailure>;
  std::function<void(const rules::Puzzle&, const rules::Try*, std::function<void(Drawn)> done)>
      draw_later;
  std::function<rules::ProgramHealth()> health;

  [[nodiscard]] bool has_program() const { return judge_later != nullptr; }

  [[nodiscard]] const rules::Game& rules() const { return codec->game(); }
  [[nodiscard]] const std::string& name() const { return rules().name(); }
};

// Makes what it takes to read the stored levels and moves of a game that a server lacks.
using StandInMaker =
    std::function<std::shared_ptr<const evidence::ExportReader>(const std::string& name)>;

}  // namespace stonecutter::service
