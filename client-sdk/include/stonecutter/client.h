#pragma once

#include <string>
#include <string_view>

#include "stonecutter/channel.h"
#include "stonecutter/v1/leaderboard_service.pb.h"
#include "stonecutter/v1/level_service.pb.h"
#include "stonecutter/v1/play_service.pb.h"
#include "stonecutter/v1/player_service.pb.h"
#include "stonecutter/v1/race_service.pb.h"

namespace stonecutter {

// A secret for `sign_in`. Make one for each installation and keep it: it is the account.
std::string new_device_secret();

// One player's connection to a server. Calls block, retry by themselves until their deadline, and
// renew an expired token. One thread at a time.
class Client {
 public:
  // See open_transport for the forms of `url`. Nothing is sent yet.
  static Result<Client> connect(std::string_view url, Options options = {});
  explicit Client(std::unique_ptr<Transport> transport, Options options = {});

  // The first use of a secret creates the player, and only then is the name used.
  Result<v1::SignInResponse> sign_in(std::string_view device_secret,
                                     std::string_view display_name = {});
  // For a link code or an identity token. A token of an identity is not renewed: sign in again.
  Result<v1::SignInResponse> sign_in(const v1::SignInRequest& request);
  Result<v1::Player> get_player();
  Result<v1::Player> update_player(std::string_view display_name);
  Result<v1::CreateLinkCodeResponse> create_link_code();
  // This device stays linked, and its next call signs in again.
  Result<void> sign_out_everywhere();
  Result<v1::ExportPlayerResponse> export_player(std::string_view page_token = {});
  Result<void> delete_player();

  Result<v1::Progress> get_current_level(v1::Game game, v1::Mode mode = v1::MODE_ENDLESS);
  // `turn` is the latest Progress's. A move is never applied twice, so after an error that leaves
  // its fate unknown, such as a missed deadline, submit the same turn and move again.
  Result<v1::SubmitMoveResponse> submit_move(v1::Game game, int turn, const v1::Move& move,
                                             v1::Mode mode = v1::MODE_ENDLESS);

  // One page, newest first. Put its next_page_token into the request for the next.
  Result<v1::ListRunsResponse> list_runs(const v1::ListRunsRequest& request);
  Result<v1::ListMovesResponse> list_moves(const v1::ListMovesRequest& request);

  // A size of 0 is the server's default. A race is played with MODE_RACE.
  Result<v1::Race> create_race(v1::Game game, int size = 0);
  Result<v1::Race> join_race(std::string_view code);
  Result<v1::Race> start_race();
  // Replies at once. Ask again, with existing_only, until the search has ended.
  Result<v1::FindRaceResponse> find_race(const v1::FindRaceRequest& request);
  Result<void> leave_race(std::string_view race_id = {});
  Result<v1::GetRaceResponse> get_race(const v1::GetRaceRequest& request);

  // The rest need no sign-in.
  Result<v1::Level> get_level(std::string_view id);
  Result<v1::FindLevelsResponse> find_levels(const v1::FindLevelsRequest& request);
  Result<v1::Outcome> check_move(const v1::Level& level, const v1::Move& move, bool assist = false);

  Result<v1::ListBoardsResponse> list_boards(const v1::ListBoardsRequest& request);
  Result<v1::ListEntriesResponse> list_entries(const v1::ListEntriesRequest& request);
  Result<v1::GetReplayResponse> get_replay(const v1::GetReplayRequest& request);
  // Gives `write` the file, part by part.
  Result<void> export_board(std::string_view board,
                            const std::function<void(std::string_view)>& write);

 private:
  template <typename Response>
  Result<Response> call_as_player(std::string_view method,
                                  const google::protobuf::MessageLite& request);

  Channel channel_;
  std::string device_secret_;
  std::string token_;
};

}  // namespace stonecutter
