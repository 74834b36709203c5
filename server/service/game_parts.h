#pragma once

#include "evidence/verify/export_reader.h"
#include "levels/level_tools.h"
#include "wire/game_codec.h"

namespace stonecutter::service {

// All that the service is given of a game. The parts must outlive it.
struct GameParts {
  const wire::GameCodec* codec = nullptr;
  const evidence::ExportReader* export_reader = nullptr;
  const levels::LevelTools* tools = nullptr;

  [[nodiscard]] const rules::Game& rules() const { return codec->game(); }
  [[nodiscard]] const std::string& name() const { return rules().name(); }
};

}  // namespace stonecutter::service
