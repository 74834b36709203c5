#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>

#include "levels/random.h"
#include "service/limits.h"
#include "service/views/games.h"

namespace stonecutter::service {

// A case of the game's present version, with no slot, player, level or move yet.
JudgedCase case_of(const HostedGame& game, const rules::Verdict& verdict);

// Chooses the judged cases that are kept: the first few different ones of each kind, and then a
// random few of all since the start. Any thread may call it.
class VerdictSample {
 public:
  explicit VerdictSample(std::uint64_t seed) : random_(seed) {}

  // One that the store has already.
  void note_stored(const JudgedCase& judged);

  [[nodiscard]] bool has_free_slot(GameNumber game, JudgedCase::Kind kind);
  // Counts a case of this kind, and says whether to go on to `place` it. Few are.
  [[nodiscard]] bool is_chosen(GameNumber game, JudgedCase::Kind kind);
  // Nothing if it is there already.
  std::optional<SaveCase> place(JudgedCase judged);

 private:
  struct Slots {
    std::array<std::size_t, kCasesOfEachKind> hashes{};  // 0 for a free one.
    std::size_t seen = kCasesOfEachKind;
  };

  std::mutex mutex_;
  std::map<std::pair<GameNumber, JudgedCase::Kind>, Slots> slots_;
  levels::Random random_;
};

}  // namespace stonecutter::service
