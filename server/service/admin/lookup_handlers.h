#pragma once

#include "service/boards/leaderboard_handlers.h"
#include "service/identity/identities.h"
#include "service/players/profile_handlers.h"
#include "stonecutter/v1/support.pb.h"

namespace stonecutter::service {

// The handlers that tell an operator who a player is. A token for support may call them, so they
// show no level and no move.
class LookupHandlers {
 public:
  struct Stores {
    AuditStore& audit;
    LearningStore& learned;
    PlayStore& play;
    PlayerStore& players;
  };

  LookupHandlers(const HandlerContext& context, Stores stores, const Identities& identities,
                 ProfileHandlers& profiles, LoadedBoards& boards, LeaderboardHandlers& leaderboards)
      : context_(context),
        stores_(stores),
        identities_(&identities),
        profiles_(&profiles),
        boards_(&boards),
        leaderboards_(&leaderboards) {}

  Task<v1::FindPlayersResponse> find_players(const Caller& caller,
                                             const v1::FindPlayersRequest& request);
  Task<v1::GetPlayerSummaryResponse> get_player_summary(const Caller& caller,
                                                        const v1::GetPlayerSummaryRequest& request);
  Task<v1::ListBoardResultsResponse> list_board_results(const Caller& caller,
                                                        const v1::ListBoardResultsRequest& request);

 private:
  // Whoever has this id or this subject.
  Task<std::vector<PlayerRecord>> exact_matches(const std::string& text);
  Task<> add_records(Id player, std::vector<ProgressKey> keys,
                     v1::GetPlayerSummaryResponse& summary);
  Task<> add_ranks(const Caller& caller, Id player, std::vector<BoardId> boards,
                   v1::GetPlayerSummaryResponse& summary);
  Task<bool> is_settled(const FoundBoard& board, Time now);
  Task<> add_results(const v1::ListEntriesResponse& page, v1::ListBoardResultsResponse& response);

  HandlerContext context_;
  Stores stores_;
  const Identities* identities_;
  ProfileHandlers* profiles_;
  LoadedBoards* boards_;
  LeaderboardHandlers* leaderboards_;
};

}  // namespace stonecutter::service
