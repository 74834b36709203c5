#pragma once

#include <deque>
#include <memory>

#include "evidence/verify/entry_check.h"
#include "service/api/authorizer.h"
#include "service/boards/loaded_boards.h"
#include "service/boards/omissions.h"
#include "service/boards/ranking.h"
#include "service/limits.h"
#include "service/playlists/period_levels.h"
#include "service/races/race_updater.h"
#include "service/support/worker_pool.h"
#include "service/views/per_program.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::service {

// The evidence behind boards. Any thread may call it.
class BoardEvidence {
 public:
  // A board at one moment.
  struct Contents {
    // Best first. Nothing at the end.
    std::optional<Standing> next();

    FoundBoard board;
    evidence::BoardTerms terms;
    Omissions omissions;
    std::unique_ptr<LiveBoard::Snapshot> snapshot;  // Null for a race.
    std::deque<Standing> ready;
  };

  struct Stores {
    BoardStore& boards;
    LevelStore& levels;
    PlayStore& play;
    PlayerStore& players;
  };

  BoardEvidence(const HandlerContext& context, Stores stores, Catalogue& catalogue,
                PeriodLevels& periods, RaceUpdater& updater, LoadedBoards& boards);

  Task<v1::GetReplayResponse> get_replay(const Caller& caller, const v1::GetReplayRequest& request);
  // Without its `player`.
  Task<v1::AdminServiceGetReplayResponse> get_any_replay(
      const Caller& caller, const v1::AdminServiceGetReplayRequest& request);

  // Throws a Refusal if what was played on the board is still secret.
  Task<> require_public(const FoundBoard& board, Time now);

  Task<Contents> contents(const Caller& caller, FoundBoard board);
  // With its run's moves, as they are stored. Nothing if those have been erased since.
  Task<std::optional<v1::ExportEntry>> entry_of(const FoundBoard& board, const Standing& standing,
                                                std::size_t place);
  // What a verifier would find wrong with the entry.
  Task<std::optional<evidence::EntryFailure>> check(const HostedGame& game, v1::ExportEntry entry,
                                                    const evidence::BoardTerms& terms);

 private:
  struct Checker {
    WorkerPool thread{1, kMostChecksWaiting, WorkerPool::Priority::kNormal};
  };

  using Moves = google::protobuf::RepeatedPtrField<v1::PastMove>;
  using Levels = google::protobuf::RepeatedPtrField<v1::Level>;

  Task<v1::GetReplayResponse> replay(const RunRecord& run, const Page& page);
  Task<Race> race_of(BoardId board);
  Task<> add_race(BoardId board, Contents& contents);
  [[nodiscard]] std::optional<OmissionReason> why_omitted(const RunRecord& run) const;
  Task<bool> is_on_a_board(const RunRecord& run);
  Task<std::string> chain_of(const RunRecord& run, const evidence::Board& board, int start_tries,
                             const std::vector<MoveRecord>& moves);
  // Oldest first, with each of their levels once.
  Task<> add_moves(const std::vector<MoveRecord>& oldest_first, Moves& moves, Levels& levels);
  Task<std::vector<MoveRecord>> moves_of(const RunRecord& run, int first_turn, int count);

  HandlerContext context_;
  Stores stores_;
  Catalogue* catalogue_;
  PeriodLevels* periods_;
  RaceUpdater* updater_;
  LoadedBoards* boards_;
  PerProgram<Checker> checkers_;  // They may wait for a game's program.
};

}  // namespace stonecutter::service
