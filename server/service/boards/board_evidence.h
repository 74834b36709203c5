#pragma once

#include <deque>
#include <memory>

#include "evidence/verify/entry_check.h"
#include "service/api/authorizer.h"
#include "service/boards/loaded_boards.h"
#include "service/boards/omissions.h"
#include "service/boards/ranking.h"
#include "service/playlists/period_levels.h"
#include "service/races/race_updater.h"

namespace stonecutter::service {

// Reads the evidence behind boards, for exports, replays and checks. Any thread may call it.
class BoardEvidence {
 public:
  using Moves = google::protobuf::RepeatedPtrField<v1::PastMove>;
  using Levels = google::protobuf::RepeatedPtrField<v1::Level>;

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

  // Throws a Refusal if what was played on the board is still secret.
  Task<> require_public(const FoundBoard& board, Time now);

  Task<Contents> contents(const Caller& caller, FoundBoard board);
  // With its run's moves, as they are stored. Nothing if those have been erased since.
  Task<std::optional<v1::ExportEntry>> entry_of(const FoundBoard& board, const Standing& standing,
                                                std::size_t place);

  // Nothing if the run counts.
  [[nodiscard]] std::optional<OmissionReason> why_omitted(const RunRecord& run) const;
  // At most `count` of them, oldest first.
  Task<std::vector<MoveRecord>> moves_of(const RunRecord& run, int first_turn, int count);
  // Each of their levels is added once.
  Task<> add_moves(const std::vector<MoveRecord>& oldest_first, Moves& moves, Levels& levels);

 private:
  Task<Race> race_of(BoardId board);
  Task<> add_race(BoardId board, Contents& contents);
  Task<std::string> chain_of(const RunRecord& run, const evidence::Board& board, int start_tries,
                             const std::vector<MoveRecord>& moves);

  HandlerContext context_;
  Stores stores_;
  Catalogue* catalogue_;
  PeriodLevels* periods_;
  RaceUpdater* updater_;
  LoadedBoards* boards_;
};

}  // namespace stonecutter::service
