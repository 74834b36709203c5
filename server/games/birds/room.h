#pragma once

#include "games/parts.h"

namespace stonecutter::birds {

struct Room {
  static const wire::GameCodec& codec();
  static const evidence::ExportReader& export_reader();
  static const levels::LevelTools& tools();
};

}  // namespace stonecutter::birds
