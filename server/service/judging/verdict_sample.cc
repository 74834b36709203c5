#include "service/judging/verdict_sample.h"

#include <algorithm>

namespace stonecutter::service {
namespace {

// Never 0.
std::size_t hash_of(const JudgedCase& judged) {
  return std::hash<std::string>()(std::to_string(judged.level) + " " + judged.move) | 1;
}

}  // namespace

JudgedCase case_of(const HostedGame& game, const rules::Verdict& verdict) {
  using enum JudgedCase::Kind;
  JudgedCase judged{game.number, game.rules().version(), kRefusal};
  if (verdict.fault) return judged;
  judged.percent = verdict.won ? verdict.percent : 0;
  judged.milliseconds = verdict.milliseconds;
  judged.kind = kMiss;
  if (verdict.won) judged.kind = verdict.percent < 100 ? kPartialWin : kWin;
  return judged;
}

void VerdictSample::note_stored(const JudgedCase& judged) {
  const std::scoped_lock lock(mutex_);
  const std::size_t slot = static_cast<std::size_t>(judged.slot) % kCasesOfEachKind;
  slots_[{judged.game, judged.kind}].hashes[slot] = hash_of(judged);
}

bool VerdictSample::has_free_slot(GameNumber game, JudgedCase::Kind kind) {
  const std::scoped_lock lock(mutex_);
  return std::ranges::count(slots_[{game, kind}].hashes, 0) > 0;
}

bool VerdictSample::is_chosen(GameNumber game, JudgedCase::Kind kind) {
  const std::scoped_lock lock(mutex_);
  Slots& slots = slots_[{game, kind}];
  return std::ranges::count(slots.hashes, 0) > 0 || random_.below(++slots.seen) < kCasesOfEachKind;
}

std::optional<SaveCase> VerdictSample::place(JudgedCase judged) {
  const std::size_t hash = hash_of(judged);
  const std::scoped_lock lock(mutex_);
  auto& hashes = slots_[{judged.game, judged.kind}].hashes;
  if (std::ranges::count(hashes, hash) > 0) return std::nullopt;
  auto slot = static_cast<std::size_t>(std::ranges::find(hashes, 0) - hashes.begin());
  if (slot == hashes.size()) slot = random_.below(hashes.size());
  hashes[slot] = hash;
  judged.slot = static_cast<int>(slot);
  return SaveCase{std::move(judged)};
}

}  // namespace stonecutter::service
