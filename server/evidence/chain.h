#pragma once

#include <string>

#include "evidence/board_id.h"
#include "evidence/crypto.h"
#include "evidence/encoding.h"
#include "evidence/ids.h"
#include "rules/canonical.h"
#include "rules/math/big_endian.h"

// A run's hash chain: 32 bytes that stand for every move so far and all that it was judged by.
// docs/verification.md spells out the bytes.
namespace stonecutter::evidence {

struct RunStart {
  Id player;
  Id run;
  rules::Game game;
  rules::Mode mode;
  int tries;
};

inline std::string start_chain(const RunStart& start) {
  return sha256("stonecutter.run" + to_bytes({rules::kRulesVersion, start.player, start.run,
                                              static_cast<int>(start.game),
                                              static_cast<int>(start.mode), start.tries}));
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
  rules::append_canonical_bytes(bytes, move);
  return sha256(bytes);
}

}  // namespace stonecutter::evidence
