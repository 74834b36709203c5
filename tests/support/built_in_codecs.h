#pragma once

#include <algorithm>

#include "games/birds/rules/game.h"
#include "games/built_in.h"
#include "games/shapes/rules/game.h"
#include "wire/game_codec.h"

namespace stonecutter::test {

inline const wire::GameCodec& codec_of(const rules::Puzzle& puzzle) {
  return **std::ranges::find(games::built_in_codecs(), puzzle.game,
                             [](const wire::GameCodec* codec) { return &codec->game(); });
}

inline wire::Parsed<rules::Puzzle> puzzle_from(const v1::Level& level) {
  return wire::codec_of(level, games::built_in_codecs())
      .and_then([&](const wire::GameCodec* codec) { return codec->puzzle_from(level); });
}

}  // namespace stonecutter::test
