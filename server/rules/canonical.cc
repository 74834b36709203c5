#include "rules/canonical.h"

#include <initializer_list>

namespace stonecutter::rules {
namespace {

// Each value is 32 bits of two's complement, most significant byte first.
void append(std::string& bytes, std::initializer_list<Int> values) {
  for (const Int value : values) {
    for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(static_cast<char>(value >> shift));
  }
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

std::string canonical_bytes(const Move& move) {
  std::string bytes;
  if (const auto* command = std::get_if<Command>(&move)) {
    append(bytes, {3 + static_cast<Int>(*command)});
  } else {
    std::visit([&](const auto& own) { append_try(bytes, own); }, std::get<Try>(move));
  }
  return bytes;
}

std::string canonical_bytes(const Puzzle& puzzle) {
  std::string bytes;
  append(bytes, {kRulesVersion, static_cast<Int>(game_of(puzzle))});
  std::visit([&](const auto& level) { append_level(bytes, level); }, puzzle);
  return bytes;
}

}  // namespace stonecutter::rules
