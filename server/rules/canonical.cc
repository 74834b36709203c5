#include "rules/canonical.h"

#include <initializer_list>

#include "rules/math/big_endian.h"

namespace stonecutter::rules {
namespace {

void append(std::string& bytes, std::initializer_list<Int> values) {
  append_big_endian<4>(bytes, values);
}

void append_level(std::string& bytes, const birds::Level& level) {
  append(bytes, {std::ssize(level.birds)});
  for (const birds::Bird& bird : level.birds) {
    append(bytes, {bird.x, bird.y, bird.speed, bird.left, bird.right});
  }
}

void append_level(std::string& bytes, const shapes::Level& level) {
  append(bytes, {level.rotate ? 1 : 0, level.scale ? 1 : 0});
  for (const shapes::Polygon* polygon : {&level.start, &level.goal}) {
    append(bytes, {std::ssize(*polygon)});
    for (const Vec vertex : *polygon) append(bytes, {vertex.x, vertex.y});
  }
}

void append_try(std::string& bytes, const birds::Shot& shot) {
  append(bytes, {1, shot.release_tick, shot.velocity.x, shot.velocity.y});
}

void append_try(std::string& bytes, const shapes::Cuts& cuts) {
  append(bytes, {2, cuts.rotation, cuts.scale, std::ssize(cuts.lines)});
  for (const auto& [a, b] : cuts.lines) append(bytes, {a.x, a.y, b.x, b.y});
}

}  // namespace

void append_canonical_bytes(std::string& bytes, const Move& move) {
  if (const auto* command = std::get_if<Command>(&move)) {
    append(bytes, {3 + static_cast<Int>(*command)});
  } else {
    std::visit([&](const auto& own) { append_try(bytes, own); }, std::get<Try>(move));
  }
}

std::string canonical_bytes(const Puzzle& puzzle) {
  std::string bytes;
  append(bytes, {kRulesVersion, static_cast<Int>(game_of(puzzle))});
  std::visit([&](const auto& level) { append_level(bytes, level); }, puzzle);
  return bytes;
}

}  // namespace stonecutter::rules
