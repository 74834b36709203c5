#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

#include "stonecutter/pending.h"
#include "stonecutter/v1/leaderboard_service.pb.h"
#include "stonecutter/v1/level_service.pb.h"
#include "stonecutter/v1/play_service.pb.h"
#include "stonecutter/v1/player_service.pb.h"
#include "stonecutter/v1/race_service.pb.h"

namespace stonecutter {

// A move from the outbox, and the server's verdict on it.
struct Delivery {
  v1::SubmitMoveRequest request;
  Result<v1::SubmitMoveResponse> reply;
};

// A try in a studio's own game.
inline v1::Move custom_move(std::string_view text) {
  v1::Move move;
  move.mutable_custom()->set_text(std::string(text));
  return move;
}

enum class Form : std::uint8_t { kBlocking, kAsync };

// Everything that a player can ask of a server. A Client's calls give a Result, and those of
// Client::async() a Pending. Either way the arguments are copied.
template <Form kForm>
class PlayerApi {
 public:
  template <typename T>
  using Reply = std::conditional_t<kForm == Form::kBlocking, Result<T>, Pending<T>>;

  // The first use of a secret creates the player, and only then is the name used. If the server
  // cannot be reached and nobody is signed in, it fails, but the client is that player from then
  // on: the outbox keeps their moves, and each later call tries the sign-in again.
  Reply<v1::SignInResponse> sign_in(std::string_view device_secret,
                                    std::string_view display_name = {});
  // For a link code or an identity token. A token of an identity is not renewed: sign in again.
  Reply<v1::SignInResponse> sign_in(const v1::SignInRequest& request);
  // Makes the guest who is signed in this identity's player. From then on the client is as if it
  // had signed in with the identity, so its token is not renewed.
  Reply<v1::LinkIdentityResponse> link_identity(std::string_view identity_token);
  Reply<v1::Player> get_player();
  Reply<v1::Player> update_player(std::string_view display_name);
  Reply<v1::CreateLinkCodeResponse> create_link_code();
  // This device stays linked, and its next call signs in again.
  Reply<void> sign_out_everywhere();
  Reply<v1::ExportPlayerResponse> export_player(std::string_view page_token = {});
  Reply<void> delete_player();

  // These two first deliver what the outbox holds for the game and mode, or the playlist.
  Reply<v1::Progress> get_current_level(v1::Game game, v1::Mode mode = v1::MODE_ENDLESS);
  // `turn` is the latest Progress's. A move is never applied twice, so after an error that leaves
  // its fate unknown, such as a missed deadline, submit the same turn and move again.
  Reply<v1::SubmitMoveResponse> submit_move(v1::Game game, int turn, const v1::Move& move,
                                            v1::Mode mode = v1::MODE_ENDLESS);
  // Each call that takes a v1::Game also takes any game's name.
  Reply<v1::Progress> get_current_level(std::string_view game_name,
                                        v1::Mode mode = v1::MODE_ENDLESS);
  Reply<v1::SubmitMoveResponse> submit_move(std::string_view game_name, int turn,
                                            const v1::Move& move, v1::Mode mode = v1::MODE_ENDLESS);
  // A playlist's name stands in place of the mode.
  Reply<v1::Progress> get_current_level(v1::Game game, std::string_view playlist);
  Reply<v1::Progress> get_current_level(std::string_view game_name, std::string_view playlist);
  Reply<v1::SubmitMoveResponse> submit_move(v1::Game game, int turn, const v1::Move& move,
                                            std::string_view playlist);
  Reply<v1::SubmitMoveResponse> submit_move(std::string_view game_name, int turn,
                                            const v1::Move& move, std::string_view playlist);
  // Delivers all of this player's waiting moves, oldest first. An error leaves the rest waiting.
  Reply<std::vector<Delivery>> flush_outbox();

  // One page, newest first. Put its next_page_token into the request for the next.
  Reply<v1::ListRunsResponse> list_runs(const v1::ListRunsRequest& request);
  Reply<v1::ListMovesResponse> list_moves(const v1::ListMovesRequest& request);

  // A size of 0 is the server's default. A race is played with MODE_RACE.
  Reply<v1::Race> create_race(v1::Game game, int size = 0);
  Reply<v1::Race> create_race(std::string_view game_name, int size = 0);
  // Every racer of that finished race who asks gets the same new one.
  Reply<v1::Race> create_rematch(std::string_view race_id);
  Reply<v1::Race> join_race(std::string_view code);
  Reply<v1::Race> start_race();
  // One call, which replies at once.
  Reply<v1::FindRaceResponse> find_race(const v1::FindRaceRequest& request);
  // Searches until the state is MATCHED or ENDED. Canceling it calls the search off too.
  Reply<v1::FindRaceResponse> search_for_race(v1::Game game, int size = 0);
  Reply<v1::FindRaceResponse> search_for_race(std::string_view game_name, int size = 0);
  // Calls a search off, and never leaves a race. It gives the race that the player is in and stays
  // in, if the search was matched first.
  Reply<std::optional<v1::Race>> cancel_search();
  Reply<void> leave_race(std::string_view race_id = {});
  Reply<v1::GetRaceResponse> get_race(const v1::GetRaceRequest& request);
  // Gives `on_event` each event once and in order, across lost connections, and ends after the
  // result. The deadline is for each loss.
  Reply<void> watch_race(const v1::WatchRaceRequest& request,
                         std::function<void(const v1::RaceEvent&)> on_event);

  // The rest need no sign-in.
  Reply<v1::ListGamesResponse> list_games();
  // One page, of every game's unless the request has a game.
  Reply<v1::ListPlaylistsResponse> list_playlists(const v1::ListPlaylistsRequest& request = {});
  Reply<v1::Level> get_level(std::string_view id);
  Reply<v1::FindLevelsResponse> find_levels(const v1::FindLevelsRequest& request);
  Reply<v1::Outcome> check_move(const v1::Level& level, const v1::Move& move, bool assist = false);
  // An SVG document.
  Reply<std::string> draw_level(const v1::DrawLevelRequest& request);

  Reply<v1::ListBoardsResponse> list_boards(const v1::ListBoardsRequest& request);
  // For a friends' board, give the request their player_ids.
  Reply<v1::ListEntriesResponse> list_entries(const v1::ListEntriesRequest& request);
  Reply<v1::GetReplayResponse> get_replay(const v1::GetReplayRequest& request);
  // Gives `write` the file, part by part.
  Reply<void> export_board(std::string_view board, std::function<void(std::string_view)> write);

 private:
  friend class Client;

  explicit PlayerApi(std::shared_ptr<sdk::Core> core) : core_(std::move(core)) {}

  // Each is given a request that has only its game, and its playlist if it has one.
  Reply<v1::Progress> get_current_level_of(v1::GetCurrentLevelRequest request, v1::Mode mode);
  Reply<v1::SubmitMoveResponse> submit_move_of(v1::SubmitMoveRequest request, int turn,
                                               const v1::Move& move, v1::Mode mode);
  Reply<v1::Race> create_race_of(v1::CreateRaceRequest request, int size);
  Reply<v1::FindRaceResponse> search_for_race_of(v1::FindRaceRequest request, int size);

  // The only place where the two forms differ.
  template <typename T>
  Reply<T> run(sdk::Job<T> job, sdk::CallOptions call_options = {});

  std::shared_ptr<sdk::Core> core_;
};

}  // namespace stonecutter
