#pragma once

#include "evidence/verify/entry_check.h"
#include "service/api/authorizer.h"
#include "service/boards/ranking.h"
#include "service/races/race_updater.h"
#include "service/support/worker_pool.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::service {

// The evidence behind boards, read from the store alone. Any thread may call it.
class BoardEvidence {
 public:
  // A board at one moment.
  struct Contents {
    evidence::BoardTerms terms;
    std::vector<Standing> standings;  // Best first.
    std::vector<Omission> omissions;
  };

  struct Stores {
    BoardStore& boards;
    LevelStore& levels;
    PlayStore& play;
    PlayerStore& players;
  };

  BoardEvidence(const HandlerContext& context, Stores stores, Catalogue& catalogue,
                RaceUpdater& updater);

  Task<v1::GetReplayResponse> get_replay(const Caller& caller, const v1::GetReplayRequest& request);
  Task<v1::AdminServiceGetReplayResponse> get_any_replay(
      const Caller& caller, const v1::AdminServiceGetReplayRequest& request);

  // Throws a Refusal if what was played on the board is still secret.
  Task<> require_public(BoardId board, Time now);

  Task<Contents> contents(BoardId board);
  // With its run's moves, as they are stored. Nothing if its player has been deleted since.
  Task<std::optional<v1::ExportEntry>> entry_of(BoardId board, const Standing& standing,
                                                std::size_t place);
  // What a verifier would find wrong with the entry.
  Task<std::optional<evidence::EntryFailure>> check(v1::ExportEntry entry,
                                                    const evidence::BoardTerms& terms);

 private:
  using Moves = google::protobuf::RepeatedPtrField<v1::PastMove>;
  using Levels = google::protobuf::RepeatedPtrField<v1::Level>;

  Task<v1::GetReplayResponse> replay(const RunRecord& run, const Page& page);
  Task<Race> race_of(BoardId board);
  Task<> add_race(BoardId board, Contents& contents);
  [[nodiscard]] std::optional<OmissionReason> why_omitted(const RunRecord& run) const;
  Task<bool> is_on_a_board(const RunRecord& run);
  Task<std::string> chain_of(const RunRecord& run, int start_tries,
                             const std::vector<MoveRecord>& moves);
  // Oldest first, with each of their levels once.
  Task<> add_moves(const std::vector<MoveRecord>& oldest_first, Moves& moves, Levels& levels);
  Task<std::vector<MoveRecord>> moves_of(const RunRecord& run, int first_turn, int count);

  HandlerContext context_;
  Stores stores_;
  Catalogue* catalogue_;
  RaceUpdater* updater_;
  WorkerPool worker_;
  WorkerPool checker_;  // Apart, since it may wait for a game's program.
};

}  // namespace stonecutter::service
