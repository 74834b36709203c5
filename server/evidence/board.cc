#include "evidence/board.h"

namespace stonecutter::evidence {

Board Board::of(const BoardScope& scope, std::string_view game) {
  return {scope.name(game), scope.kind,  scope.mode(), rules::format_of(scope.mode()),
          scope.start,      scope.end(), scope.race};
}

}  // namespace stonecutter::evidence
