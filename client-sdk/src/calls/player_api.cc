#include "stonecutter/player_api.h"

#include <string>
#include <utility>

#include "dispatcher.h"
#include "jobs.h"
#include "moves.h"
#include "races.h"
#include "requests.h"

namespace stonecutter {

using sdk::as_anyone;
using sdk::as_player;
using sdk::Context;
using sdk::Job;
using sdk::nothing_of;
using sdk::only;
using sdk::request_for;

template <Form kForm>
template <typename T>
auto PlayerApi<kForm>::run(Job<T> job, sdk::CallOptions call_options) -> Reply<T> {
  if constexpr (kForm == Form::kBlocking) {
    const sdk::CallOptions start = std::move(call_options);
    Context context = core_->dispatcher.context_here(start);
    const Job<T> own = std::move(job);
    return own(context);
  } else {
    return Pending<T>(core_, std::move(job), std::move(call_options));
  }
}

template <Form kForm>
auto PlayerApi<kForm>::sign_in(const v1::SignInRequest& request) -> Reply<v1::SignInResponse> {
  return run<v1::SignInResponse>(
      [request](Context& context) {
        return context.authenticator.sign_in(context.account, request, context.cutoff);
      },
      {.sign_in = std::make_shared<v1::SignInRequest>(request)});
}

template <Form kForm>
auto PlayerApi<kForm>::sign_in(std::string_view device_secret, std::string_view display_name)
    -> Reply<v1::SignInResponse> {
  v1::SignInRequest request;
  request.set_device_secret(std::string(device_secret));
  request.set_display_name(std::string(display_name));
  return sign_in(request);
}

template <Form kForm>
auto PlayerApi<kForm>::link_identity(std::string_view identity_token)
    -> Reply<v1::LinkIdentityResponse> {
  v1::LinkIdentityRequest request;
  request.set_identity_token(std::string(identity_token));
  return run<v1::LinkIdentityResponse>([request](Context& context) {
    return context.authenticator.link_identity(*context.account, request, context.cutoff);
  });
}

template <Form kForm>
auto PlayerApi<kForm>::get_player() -> Reply<v1::Player> {
  using Response = v1::GetPlayerResponse;
  return run(only(&Response::player,
                  as_player<Response>("PlayerService/GetPlayer", v1::GetPlayerRequest())));
}

template <Form kForm>
auto PlayerApi<kForm>::update_player(std::string_view display_name) -> Reply<v1::Player> {
  using Response = v1::UpdatePlayerResponse;
  v1::UpdatePlayerRequest request;
  request.set_display_name(std::string(display_name));
  return run(only(&Response::player, as_player<Response>("PlayerService/UpdatePlayer", request)));
}

template <Form kForm>
auto PlayerApi<kForm>::create_link_code() -> Reply<v1::CreateLinkCodeResponse> {
  return run(as_player<v1::CreateLinkCodeResponse>("PlayerService/CreateLinkCode",
                                                   v1::CreateLinkCodeRequest()));
}

template <Form kForm>
auto PlayerApi<kForm>::sign_out_everywhere() -> Reply<void> {
  return run(nothing_of(as_player<v1::SignOutEverywhereResponse>("PlayerService/SignOutEverywhere",
                                                                 v1::SignOutEverywhereRequest())));
}

template <Form kForm>
auto PlayerApi<kForm>::export_player(std::string_view page_token)
    -> Reply<v1::ExportPlayerResponse> {
  v1::ExportPlayerRequest request;
  request.set_page_token(std::string(page_token));
  return run(as_player<v1::ExportPlayerResponse>("PlayerService/ExportPlayer", request));
}

template <Form kForm>
auto PlayerApi<kForm>::delete_player() -> Reply<void> {
  return run<void>([](Context& context) {
    return context
        .call_as_player<v1::DeletePlayerResponse>("PlayerService/DeletePlayer",
                                                  v1::DeletePlayerRequest())
        .map([&](const auto&) { context.authenticator.player_deleted(*context.account); });
  });
}

template <Form kForm>
auto PlayerApi<kForm>::get_current_level(v1::Game game, v1::Mode mode) -> Reply<v1::Progress> {
  return get_current_level_of(request_for<v1::GetCurrentLevelRequest>(game), mode);
}

template <Form kForm>
auto PlayerApi<kForm>::get_current_level(std::string_view game_name, v1::Mode mode)
    -> Reply<v1::Progress> {
  return get_current_level_of(request_for<v1::GetCurrentLevelRequest>(game_name), mode);
}

template <Form kForm>
auto PlayerApi<kForm>::get_current_level(v1::Game game, std::string_view playlist)
    -> Reply<v1::Progress> {
  return get_current_level_of(request_for<v1::GetCurrentLevelRequest>(game, playlist),
                              v1::MODE_PLAYLIST);
}

template <Form kForm>
auto PlayerApi<kForm>::get_current_level(std::string_view game_name, std::string_view playlist)
    -> Reply<v1::Progress> {
  return get_current_level_of(request_for<v1::GetCurrentLevelRequest>(game_name, playlist),
                              v1::MODE_PLAYLIST);
}

template <Form kForm>
auto PlayerApi<kForm>::get_current_level_of(v1::GetCurrentLevelRequest request, v1::Mode mode)
    -> Reply<v1::Progress> {
  request.set_mode(mode);
  return run<v1::Progress>(
      [request](Context& context) { return sdk::current_level(context, request); });
}

template <Form kForm>
auto PlayerApi<kForm>::submit_move(v1::Game game, int turn, const v1::Move& move, v1::Mode mode)
    -> Reply<v1::SubmitMoveResponse> {
  return submit_move_of(request_for<v1::SubmitMoveRequest>(game), turn, move, mode);
}

template <Form kForm>
auto PlayerApi<kForm>::submit_move(std::string_view game_name, int turn, const v1::Move& move,
                                   v1::Mode mode) -> Reply<v1::SubmitMoveResponse> {
  return submit_move_of(request_for<v1::SubmitMoveRequest>(game_name), turn, move, mode);
}

template <Form kForm>
auto PlayerApi<kForm>::submit_move(v1::Game game, int turn, const v1::Move& move,
                                   std::string_view playlist) -> Reply<v1::SubmitMoveResponse> {
  return submit_move_of(request_for<v1::SubmitMoveRequest>(game, playlist), turn, move,
                        v1::MODE_PLAYLIST);
}

template <Form kForm>
auto PlayerApi<kForm>::submit_move(std::string_view game_name, int turn, const v1::Move& move,
                                   std::string_view playlist) -> Reply<v1::SubmitMoveResponse> {
  return submit_move_of(request_for<v1::SubmitMoveRequest>(game_name, playlist), turn, move,
                        v1::MODE_PLAYLIST);
}

template <Form kForm>
auto PlayerApi<kForm>::submit_move_of(v1::SubmitMoveRequest request, int turn, const v1::Move& move,
                                      v1::Mode mode) -> Reply<v1::SubmitMoveResponse> {
  request.set_mode(mode);
  request.set_turn(turn);
  *request.mutable_move() = move;
  auto [job, call_options] = sdk::submission(request);
  return run(std::move(job), std::move(call_options));
}

template <Form kForm>
auto PlayerApi<kForm>::flush_outbox() -> Reply<std::vector<Delivery>> {
  return run<std::vector<Delivery>>([](Context& context) {
    return sdk::deliver_waiting(context, [](const sdk::PendingMove&) { return true; });
  });
}

template <Form kForm>
auto PlayerApi<kForm>::list_runs(const v1::ListRunsRequest& request)
    -> Reply<v1::ListRunsResponse> {
  return run(as_player<v1::ListRunsResponse>("PlayService/ListRuns", request));
}

template <Form kForm>
auto PlayerApi<kForm>::list_moves(const v1::ListMovesRequest& request)
    -> Reply<v1::ListMovesResponse> {
  return run(as_player<v1::ListMovesResponse>("PlayService/ListMoves", request));
}

template <Form kForm>
auto PlayerApi<kForm>::create_race(v1::Game game, int size) -> Reply<v1::Race> {
  return create_race_of(request_for<v1::CreateRaceRequest>(game), size);
}

template <Form kForm>
auto PlayerApi<kForm>::create_race(std::string_view game_name, int size) -> Reply<v1::Race> {
  return create_race_of(request_for<v1::CreateRaceRequest>(game_name), size);
}

template <Form kForm>
auto PlayerApi<kForm>::create_rematch(std::string_view race_id) -> Reply<v1::Race> {
  v1::CreateRaceRequest request;
  request.set_rematch_of(std::string(race_id));
  return create_race_of(std::move(request), 0);
}

template <Form kForm>
auto PlayerApi<kForm>::create_race_of(v1::CreateRaceRequest request, int size) -> Reply<v1::Race> {
  using Response = v1::CreateRaceResponse;
  request.set_size(size);
  return run(only(&Response::race, as_player<Response>("RaceService/CreateRace", request)));
}

template <Form kForm>
auto PlayerApi<kForm>::join_race(std::string_view code) -> Reply<v1::Race> {
  using Response = v1::JoinRaceResponse;
  v1::JoinRaceRequest request;
  request.set_code(std::string(code));
  return run(only(&Response::race, as_player<Response>("RaceService/JoinRace", request)));
}

template <Form kForm>
auto PlayerApi<kForm>::start_race() -> Reply<v1::Race> {
  using Response = v1::StartRaceResponse;
  return run(
      only(&Response::race, as_player<Response>("RaceService/StartRace", v1::StartRaceRequest())));
}

template <Form kForm>
auto PlayerApi<kForm>::find_race(const v1::FindRaceRequest& request)
    -> Reply<v1::FindRaceResponse> {
  return run(as_player<v1::FindRaceResponse>("RaceService/FindRace", request));
}

template <Form kForm>
auto PlayerApi<kForm>::search_for_race(v1::Game game, int size) -> Reply<v1::FindRaceResponse> {
  return search_for_race_of(request_for<v1::FindRaceRequest>(game), size);
}

template <Form kForm>
auto PlayerApi<kForm>::search_for_race(std::string_view game_name, int size)
    -> Reply<v1::FindRaceResponse> {
  return search_for_race_of(request_for<v1::FindRaceRequest>(game_name), size);
}

template <Form kForm>
auto PlayerApi<kForm>::search_for_race_of(v1::FindRaceRequest request, int size)
    -> Reply<v1::FindRaceResponse> {
  request.set_size(size);
  return run<v1::FindRaceResponse>(
      [request](Context& context) { return sdk::search_for_race(context, request); });
}

template <Form kForm>
auto PlayerApi<kForm>::cancel_search() -> Reply<std::optional<v1::Race>> {
  return run<std::optional<v1::Race>>(sdk::cancel_search);
}

template <Form kForm>
auto PlayerApi<kForm>::leave_race(std::string_view race_id) -> Reply<void> {
  v1::LeaveRaceRequest request;
  request.set_race_id(std::string(race_id));
  return run(nothing_of(as_player<v1::LeaveRaceResponse>("RaceService/LeaveRace", request)));
}

template <Form kForm>
auto PlayerApi<kForm>::get_race(const v1::GetRaceRequest& request) -> Reply<v1::GetRaceResponse> {
  return run(as_player<v1::GetRaceResponse>("RaceService/GetRace", request));
}

template <Form kForm>
auto PlayerApi<kForm>::watch_race(const v1::WatchRaceRequest& request,
                                  std::function<void(const v1::RaceEvent&)> on_event)
    -> Reply<void> {
  return run<void>([request, on_event = std::move(on_event)](Context& context) {
    return sdk::watch_race(context, request, on_event);
  });
}

template <Form kForm>
auto PlayerApi<kForm>::list_games() -> Reply<v1::ListGamesResponse> {
  return run(as_anyone<v1::ListGamesResponse>("LevelService/ListGames", v1::ListGamesRequest()));
}

template <Form kForm>
auto PlayerApi<kForm>::list_playlists(const v1::ListPlaylistsRequest& request)
    -> Reply<v1::ListPlaylistsResponse> {
  return run(as_anyone<v1::ListPlaylistsResponse>("LevelService/ListPlaylists", request));
}

template <Form kForm>
auto PlayerApi<kForm>::draw_level(const v1::DrawLevelRequest& request) -> Reply<std::string> {
  using Response = v1::DrawLevelResponse;
  return run(only(&Response::svg, as_anyone<Response>("LevelService/DrawLevel", request)));
}

template <Form kForm>
auto PlayerApi<kForm>::get_level(std::string_view id) -> Reply<v1::Level> {
  using Response = v1::GetLevelResponse;
  v1::GetLevelRequest request;
  request.set_id(std::string(id));
  return run(only(&Response::level, as_anyone<Response>("LevelService/GetLevel", request)));
}

template <Form kForm>
auto PlayerApi<kForm>::find_levels(const v1::FindLevelsRequest& request)
    -> Reply<v1::FindLevelsResponse> {
  return run(as_anyone<v1::FindLevelsResponse>("LevelService/FindLevels", request));
}

template <Form kForm>
auto PlayerApi<kForm>::check_move(const v1::Level& level, const v1::Move& move, bool assist)
    -> Reply<v1::Outcome> {
  using Response = v1::CheckMoveResponse;
  v1::CheckMoveRequest request;
  *request.mutable_level() = level;
  *request.mutable_move() = move;
  request.set_assist(assist);
  return run(only(&Response::outcome, as_anyone<Response>("LevelService/CheckMove", request)));
}

template <Form kForm>
auto PlayerApi<kForm>::list_boards(const v1::ListBoardsRequest& request)
    -> Reply<v1::ListBoardsResponse> {
  return run(as_anyone<v1::ListBoardsResponse>("LeaderboardService/ListBoards", request));
}

template <Form kForm>
auto PlayerApi<kForm>::list_entries(const v1::ListEntriesRequest& request)
    -> Reply<v1::ListEntriesResponse> {
  return run(as_anyone<v1::ListEntriesResponse>("LeaderboardService/ListEntries", request));
}

template <Form kForm>
auto PlayerApi<kForm>::get_replay(const v1::GetReplayRequest& request)
    -> Reply<v1::GetReplayResponse> {
  return run(as_anyone<v1::GetReplayResponse>("LeaderboardService/GetReplay", request));
}

template <Form kForm>
auto PlayerApi<kForm>::export_board(std::string_view board,
                                    std::function<void(std::string_view)> write) -> Reply<void> {
  v1::ExportBoardRequest request;
  request.set_board(std::string(board));
  return run<void>([request, write = std::move(write)](Context& context) {
    const auto on_part = [&](const v1::ExportBoardResponse& part) {
      if (write) context.deliver([&write, text = part.text()] { write(text); });
    };
    return context.step_aside().and_then([&] {
      return context.authenticator.channel().stream<v1::ExportBoardResponse>(
          "LeaderboardService/ExportBoard", request, on_part, {}, context.cutoff);
    });
  });
}

// These make only the members that are defined above, so all the calls share this file.
template class PlayerApi<Form::kBlocking>;
template class PlayerApi<Form::kAsync>;

}  // namespace stonecutter
