#include "cli/support/games.h"

#include "games/built_in.h"

namespace stonecutter::cli {

const std::vector<service::GameParts>& built_in_games() {
  static const auto all = games::built_in([](auto room) {
    return service::GameParts{&room.codec(), &room.export_reader(), &room.tools()};
  });
  return all;
}

}  // namespace stonecutter::cli
