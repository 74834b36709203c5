#pragma once

#include "bench/methods/world.h"

// What recipes are put together from.
namespace stonecutter::bench {

using Call = std::function<Cost(World&)>;
// Part of a request: some fields in JSON, without the braces.
using Fields = std::function<std::string(World&)>;

inline std::string field(std::string_view name, std::string_view text) {
  return fmt::format(R"("{}": "{}")", name, text);
}

inline std::string braced(const std::string& fields) { return "{" + fields + "}"; }

inline Fields fixed(const std::string& fields) {
  return [=](World&) { return fields; };
}

inline std::string of_birds() { return field("gameName", "birds"); }

inline Call by_anyone(const Fields& fields = fixed("")) {
  return [=](World& world) { return world.time("", braced(fields(world))); };
}

inline Call by_player(const Fields& fields = fixed("")) {
  return [=](World& world) { return world.time(world.player.token(), braced(fields(world))); };
}

inline Call by_admin(const Fields& fields = fixed("")) {
  return [=](World& world) { return world.time(world.admin, braced(fields(world))); };
}

}  // namespace stonecutter::bench
