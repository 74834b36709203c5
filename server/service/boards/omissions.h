#pragma once

#include <map>
#include <set>
#include <vector>

#include "service/api/bulk_work.h"
#include "service/boards/live_board.h"
#include "service/ports/board_store.h"
#include "service/ports/player_store.h"

namespace stonecutter::service {

// The runs that an export says it leaves out, so that no receipt for one of them accuses the board.
class Omissions {
 public:
  // All of these must outlive it.
  Omissions(BoardStore& boards, PlayerStore& players, BulkWork& bulk, const Caller& caller,
            BoardId board)
      : boards_(&boards), players_(&players), bulk_(&bulk), caller_(&caller), board_(board) {}

  // Call it as soon as the snapshot is made, since a moderator may undo any of these.
  Task<> gather(const std::vector<LiveBoard::Moderated>& moderated);
  void add(Omission omission);

  // The next few. Empty at the end.
  Task<std::vector<Omission>> next();

 private:
  Task<> gather(LiveBoard::Moderated own, bool all, std::map<std::int64_t, Omission>& by_number);

  BoardStore* boards_;
  PlayerStore* players_;
  BulkWork* bulk_;
  const Caller* caller_;
  BoardId board_;
  std::vector<Omission> gathered_;
  std::set<Id> gathered_runs_;
  std::size_t given_ = 0;
  Id last_erased_run_ = kNoId;
};

}  // namespace stonecutter::service
