#include "service/boards/omissions.h"

#include "service/limits.h"

namespace stonecutter::service {

Task<> Omissions::gather(const std::vector<LiveBoard::Moderated>& moderated) {
  std::map<std::int64_t, Omission> by_number;
  for (const LiveBoard::Moderated& own : moderated) co_await gather(own, own.banned, by_number);
  for (std::vector<Id> some{kNoId}; !some.empty();) {
    some = co_await bulk_->run(*caller_,
                               players_->players_being_erased(some.back(), kRowsReadInSlice));
    for (const Id player : some) co_await gather({player}, true, by_number);
  }
  for (const auto& [number, omission] : by_number) add(omission);
}

Task<> Omissions::gather(LiveBoard::Moderated own, bool all,
                         std::map<std::int64_t, Omission>& by_number) {
  for (LeftOutScore::Position after{-1, 0};;) {
    const auto scores = co_await bulk_->run(
        *caller_, boards_->left_out(board_, own.player, all, after, kRowsReadInSlice));
    for (const auto& [position, number, run, points, reason] : scores) {
      // A run that has lost its moves matters only if it would have been the player's entry.
      if (reason == OmissionReason::kDeleted ? points > own.points : reason || own.banned)
        by_number[number] = {run, reason.value_or(OmissionReason::kBanned)};
    }
    if (std::ssize(scores) < kRowsReadInSlice) co_return;
    after = scores.back().position;
  }
}

void Omissions::add(Omission omission) {
  if (gathered_runs_.insert(omission.run).second) gathered_.push_back(omission);
}

Task<std::vector<Omission>> Omissions::next() {
  std::vector<Omission> some;
  while (given_ < gathered_.size() && std::ssize(some) < kRowsReadInSlice)
    some.push_back(gathered_[given_++]);
  // A race has no scores.
  while (some.empty() && board_.kind != BoardKind::kRace) {
    const auto runs = co_await bulk_->run(
        *caller_, boards_->erased_runs(board_, last_erased_run_, kRowsReadInSlice));
    if (runs.empty()) break;
    last_erased_run_ = runs.back();
    for (const Id run : runs) {
      if (!gathered_runs_.contains(run)) some.push_back({run, OmissionReason::kDeleted});
    }
  }
  co_return some;
}

}  // namespace stonecutter::service
