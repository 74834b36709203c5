#pragma once

#include <string>

#include "evidence/board.h"
#include "evidence/crypto.h"
#include "evidence/encoding.h"
#include "evidence/ids.h"
#include "rules/math/big_endian.h"
#include "rules/move.h"
#include "rules/run/mode.h"

// A run's hash chain: 32 bytes that stand for every move so far and all that it was judged by.
// docs/verification.md spells out the bytes.
namespace stonecutter::evidence {

struct RunStart {
  Id player;
  Id run;
  const rules::Game* game;
  rules::Mode mode;
  int tries;
  const Board* board = nullptr;  // Needed only in a playlist.
};

// A playlist's run is bound to its period and its format, by way of the board.
inline std::string start_playlist_chain(Id player, Id run, const Board& board) {
  const rules::Format& format = board.format;
  std::string bytes = "stonecutter.playlist-run";
  rules::append_text(bytes, board.name);
  return sha256(bytes + to_bytes({player, run, board.playlist_start.time_since_epoch().count(),
                                  format.list ? format.levels : 0, format.runs, format.tries,
                                  format.skips ? 1 : 0, format.wins_per_robot,
                                  format.assist ? 1 : 0, format.base_points}));
}

inline std::string start_chain(const RunStart& start) {
  const auto [player, run, game, mode, tries, board] = start;
  if (mode == rules::Mode::kPlaylist) return start_playlist_chain(player, run, *board);
  if (game->format1_number() > 0) {
    return sha256("stonecutter.run" +
                  to_bytes({game->version(), player, run, game->format1_number(),
                            static_cast<int>(mode), tries}));
  }
  std::string bytes = "stonecutter.custom-run";
  rules::append_text(bytes, game->name());
  return sha256(bytes + to_bytes({player, run, static_cast<int>(mode), tries}));
}

// The level as it was dealt.
struct DealtLevel {
  std::string id;
  int difficulty = 0;
  rules::Puzzle puzzle;
};

inline std::string extend_chain(const std::string& head, const DealtLevel& level, int turn,
                                Time time, const rules::Move& move) {
  thread_local std::string bytes;  // Kept for its capacity.
  bytes.assign(head).append(level.id);
  rules::append_big_endian<8>(bytes, {level.difficulty, rules::par_of(level.puzzle), turn,
                                      time.time_since_epoch().count()});
  rules::append_canonical_bytes(bytes, *level.puzzle.game, move);
  return sha256(bytes);
}

}  // namespace stonecutter::evidence
