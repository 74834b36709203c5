#include "stonecutter/client.h"

#include <utility>

namespace stonecutter {

std::string new_device_secret() {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::random_device entropy;
  std::string secret(48, '0');
  for (char& digit : secret) digit = kDigits[entropy() % kDigits.size()];
  return secret;
}

Result<Client> Client::connect(std::string_view url, Options options) {
  auto transport = open_transport(url);
  if (!transport) return tl::unexpected(transport.error());
  return Client(std::move(*transport), std::move(options));
}

Client::Client(std::unique_ptr<Transport> transport, Options options)
    : channel_(std::move(transport), std::move(options)) {}

template <typename Response>
Result<Response> Client::call_as_player(std::string_view method,
                                        const google::protobuf::MessageLite& request) {
  auto response = channel_.call<Response>(method, request, token_);
  if (response || response.error().code != v1::CODE_UNAUTHENTICATED || device_secret_.empty())
    return response;
  // A renewal must never bring a deleted player back as a new one.
  v1::SignInRequest renewal;
  renewal.set_device_secret(device_secret_);
  renewal.set_existing_only(true);
  return sign_in(renewal).and_then(
      [&](const auto&) { return channel_.call<Response>(method, request, token_); });
}

Result<v1::SignInResponse> Client::sign_in(const v1::SignInRequest& request) {
  auto response = channel_.call<v1::SignInResponse>("PlayerService/SignIn", request);
  if (response) {
    device_secret_ = request.identity_token().empty() ? request.device_secret() : "";
    token_ = response->token();
  }
  return response;
}

Result<v1::SignInResponse> Client::sign_in(std::string_view device_secret,
                                           std::string_view display_name) {
  v1::SignInRequest request;
  request.set_device_secret(std::string(device_secret));
  request.set_display_name(std::string(display_name));
  return sign_in(request);
}

Result<v1::Player> Client::get_player() {
  return call_as_player<v1::GetPlayerResponse>("PlayerService/GetPlayer", v1::GetPlayerRequest())
      .map([](const auto& response) { return response.player(); });
}

Result<v1::Player> Client::update_player(std::string_view display_name) {
  v1::UpdatePlayerRequest request;
  request.set_display_name(std::string(display_name));
  return call_as_player<v1::UpdatePlayerResponse>("PlayerService/UpdatePlayer", request)
      .map([](const auto& response) { return response.player(); });
}

Result<v1::CreateLinkCodeResponse> Client::create_link_code() {
  return call_as_player<v1::CreateLinkCodeResponse>("PlayerService/CreateLinkCode",
                                                    v1::CreateLinkCodeRequest());
}

Result<void> Client::sign_out_everywhere() {
  return call_as_player<v1::SignOutEverywhereResponse>("PlayerService/SignOutEverywhere",
                                                       v1::SignOutEverywhereRequest())
      .map([](const auto&) {});
}

Result<v1::ExportPlayerResponse> Client::export_player(std::string_view page_token) {
  v1::ExportPlayerRequest request;
  request.set_page_token(std::string(page_token));
  return call_as_player<v1::ExportPlayerResponse>("PlayerService/ExportPlayer", request);
}

Result<void> Client::delete_player() {
  return call_as_player<v1::DeletePlayerResponse>("PlayerService/DeletePlayer",
                                                  v1::DeletePlayerRequest())
      .map([](const auto&) {});
}

Result<v1::Progress> Client::get_current_level(v1::Game game, v1::Mode mode) {
  v1::GetCurrentLevelRequest request;
  request.set_game(game);
  request.set_mode(mode);
  return call_as_player<v1::GetCurrentLevelResponse>("PlayService/GetCurrentLevel", request)
      .map([](const auto& response) { return response.progress(); });
}

Result<v1::SubmitMoveResponse> Client::submit_move(v1::Game game, int turn, const v1::Move& move,
                                                   v1::Mode mode) {
  v1::SubmitMoveRequest request;
  request.set_game(game);
  request.set_mode(mode);
  request.set_turn(turn);
  *request.mutable_move() = move;
  return call_as_player<v1::SubmitMoveResponse>("PlayService/SubmitMove", request);
}

Result<v1::ListRunsResponse> Client::list_runs(const v1::ListRunsRequest& request) {
  return call_as_player<v1::ListRunsResponse>("PlayService/ListRuns", request);
}

Result<v1::ListMovesResponse> Client::list_moves(const v1::ListMovesRequest& request) {
  return call_as_player<v1::ListMovesResponse>("PlayService/ListMoves", request);
}

Result<v1::Race> Client::create_race(v1::Game game, int size) {
  v1::CreateRaceRequest request;
  request.set_game(game);
  request.set_size(size);
  return call_as_player<v1::CreateRaceResponse>("RaceService/CreateRace", request)
      .map([](const auto& response) { return response.race(); });
}

Result<v1::Race> Client::join_race(std::string_view code) {
  v1::JoinRaceRequest request;
  request.set_code(std::string(code));
  return call_as_player<v1::JoinRaceResponse>("RaceService/JoinRace", request)
      .map([](const auto& response) { return response.race(); });
}

Result<v1::Race> Client::start_race() {
  return call_as_player<v1::StartRaceResponse>("RaceService/StartRace", v1::StartRaceRequest())
      .map([](const auto& response) { return response.race(); });
}

Result<v1::FindRaceResponse> Client::find_race(const v1::FindRaceRequest& request) {
  return call_as_player<v1::FindRaceResponse>("RaceService/FindRace", request);
}

Result<void> Client::leave_race(std::string_view race_id) {
  v1::LeaveRaceRequest request;
  request.set_race_id(std::string(race_id));
  return call_as_player<v1::LeaveRaceResponse>("RaceService/LeaveRace", request)
      .map([](const auto&) {});
}

Result<v1::GetRaceResponse> Client::get_race(const v1::GetRaceRequest& request) {
  return call_as_player<v1::GetRaceResponse>("RaceService/GetRace", request);
}

Result<v1::Level> Client::get_level(std::string_view id) {
  v1::GetLevelRequest request;
  request.set_id(std::string(id));
  return channel_.call<v1::GetLevelResponse>("LevelService/GetLevel", request)
      .map([](const auto& response) { return response.level(); });
}

Result<v1::FindLevelsResponse> Client::find_levels(const v1::FindLevelsRequest& request) {
  return channel_.call<v1::FindLevelsResponse>("LevelService/FindLevels", request);
}

Result<v1::Outcome> Client::check_move(const v1::Level& level, const v1::Move& move, bool assist) {
  v1::CheckMoveRequest request;
  *request.mutable_level() = level;
  *request.mutable_move() = move;
  request.set_assist(assist);
  return channel_.call<v1::CheckMoveResponse>("LevelService/CheckMove", request)
      .map([](const auto& response) { return response.outcome(); });
}

Result<v1::ListBoardsResponse> Client::list_boards(const v1::ListBoardsRequest& request) {
  return channel_.call<v1::ListBoardsResponse>("LeaderboardService/ListBoards", request);
}

Result<v1::ListEntriesResponse> Client::list_entries(const v1::ListEntriesRequest& request) {
  return channel_.call<v1::ListEntriesResponse>("LeaderboardService/ListEntries", request);
}

Result<v1::GetReplayResponse> Client::get_replay(const v1::GetReplayRequest& request) {
  return channel_.call<v1::GetReplayResponse>("LeaderboardService/GetReplay", request);
}

Result<void> Client::export_board(std::string_view board,
                                  const std::function<void(std::string_view)>& write) {
  v1::ExportBoardRequest request;
  request.set_board(std::string(board));
  return channel_.stream<v1::ExportBoardResponse>("LeaderboardService/ExportBoard", request,
                                                  [&](const auto& part) { write(part.text()); });
}

}  // namespace stonecutter
