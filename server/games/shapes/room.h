#pragma once

#include "games/parts.h"

namespace stonecutter::shapes {

struct Room {
  static const wire::GameCodec& codec();
  static const evidence::ExportReader& export_reader();
  static const levels::LevelTools& tools();
};

}  // namespace stonecutter::shapes
