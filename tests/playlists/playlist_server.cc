#include "playlists/playlist_server.h"

#include "evidence/timestamps.h"
#include "support/exports.h"

namespace stonecutter::test {

std::string PlaylistCalls::playlist_json(const std::string& members) {
  Json whole{{"name", "cup"}, {"gameName", "sums"}};
  whole.update(Json::parse("{" + members + "}"));
  return whole.dump();
}

Result<v1::CreatePlaylistResponse> PlaylistCalls::create(const std::string& members) {
  return call<v1::CreatePlaylistResponse, v1::CreatePlaylistRequest>(
      "AdminService/CreatePlaylist", {{"playlist", Json::parse(playlist_json(members))}});
}

Result<v1::UpdatePlaylistResponse> PlaylistCalls::update(const std::string& members) {
  return call<v1::UpdatePlaylistResponse, v1::UpdatePlaylistRequest>(
      "AdminService/UpdatePlaylist", {{"playlist", Json::parse(playlist_json(members))}});
}

Result<v1::ClosePlaylistResponse> PlaylistCalls::close() {
  return call<v1::ClosePlaylistResponse, v1::ClosePlaylistRequest>("AdminService/ClosePlaylist",
                                                                   {{"name", playlist}});
}

Result<v1::PreviewPlaylistResponse> PlaylistCalls::preview(const std::string& day) {
  return call<v1::PreviewPlaylistResponse, v1::PreviewPlaylistRequest>(
      "AdminService/PreviewPlaylist", {{"name", playlist}, {"day", day}});
}

Result<v1::ReplacePlaylistLevelResponse> PlaylistCalls::replace(const std::string& id,
                                                                const std::string& new_id,
                                                                const std::string& day) {
  return call<v1::ReplacePlaylistLevelResponse, v1::ReplacePlaylistLevelRequest>(
      "AdminService/ReplacePlaylistLevel",
      {{"name", playlist}, {"levelId", id}, {"newLevelId", new_id}, {"day", day}});
}

Words PlaylistCalls::import_levels(int count, const std::string& use, int difficulty) {
  Json request;
  if (!use.empty()) request[use] = true;
  while (count-- > 0) {
    const std::string text = std::to_string(++last_sum_);
    request["levels"].push_back(
        {{"custom", {{"gameName", "sums"}, {"text", text}}},
         {"difficulty", difficulty},
         {"solution", {{"custom", {{"text", SumsGame::solution_of(text)}}}}}});
  }
  Words ids;
  const auto reply = ok(call<v1::ImportLevelsResponse, v1::ImportLevelsRequest>(
      "AdminService/ImportLevels", request));
  for (const v1::ImportResult& result : reply.results()) ids.push_back(result.id());
  return ids;
}

std::string PlaylistCalls::fixed(const Words& ids) {
  return R"("fixed": {"levelIds": )" + Json(ids).dump() + "}";
}

Result<v1::GetCurrentLevelResponse> PlaylistCalls::look(const std::string& player) {
  return call<v1::GetCurrentLevelResponse, v1::GetCurrentLevelRequest>(
      "PlayService/GetCurrentLevel", play_key(), player);
}

Result<v1::SubmitMoveResponse> PlaylistCalls::send(const v1::Move& move, const std::string& player,
                                                   int turn) {
  auto request = parse<v1::SubmitMoveRequest>(play_key().dump());
  request.set_mode(v1::MODE_PLAYLIST);
  request.set_turn(turn != 0 ? turn : progress(player).turn());
  *request.mutable_move() = move;
  return channel().call<v1::SubmitMoveResponse>("PlayService/SubmitMove", request,
                                                token_of(player));
}

v1::SubmitMoveResponse PlaylistCalls::win(const std::string& player, int times) {
  while (--times > 0) win(player);
  const v1::Progress now = progress(player);
  return ok(send(winning(now.level()), player, now.turn()));
}

v1::ListRunsResponse PlaylistCalls::runs(const std::string& player) {
  return ok(
      call<v1::ListRunsResponse, v1::ListRunsRequest>("PlayService/ListRuns", play_key(), player));
}

v1::Move PlaylistCalls::winning(const v1::Level& level) {
  return custom_move(SumsGame::solution_of(level.custom().text()));
}

Result<v1::ListEntriesResponse> PlaylistCalls::entries(const std::string& board) {
  return call<v1::ListEntriesResponse, v1::ListEntriesRequest>("LeaderboardService/ListEntries",
                                                               {{"board", board}});
}

std::string PlaylistCalls::scores(const std::string& board) {
  std::string text;
  const v1::ListEntriesResponse page = ok(entries(board));
  for (const v1::Entry& entry : page.entries())
    text += (text.empty() ? "" : " ") + entry.display_name() + ":" + std::to_string(entry.score());
  return text;
}

Result<std::string> PlaylistCalls::exported(const std::string& board) const {
  return export_text(ok(Client::connect(url, {.max_attempts = 1})), board);
}

evidence::ExportReport PlaylistCalls::verified(const std::string& file,
                                               const std::string& receipt) const {
  return verify_export(file, keys_at(url), receipt, {game.parts().export_reader});
}

bool PlaylistCalls::is_public(const std::string& level) {
  return call<v1::GetLevelResponse, v1::GetLevelRequest>("LevelService/GetLevel", {{"id", level}})
      .has_value();
}

Channel PlaylistCalls::channel() const {
  using std::chrono::minutes;
  return Channel(ok(open_transport(url)), {minutes(5), minutes(5), 1});
}

// A guest signs in for each call, since the clock may have been moved on by days.
std::string PlaylistCalls::token_of(const std::string& player) {
  if (player.empty()) return {};
  if (const auto found = tokens.find(player); found != tokens.end()) return found->second;
  return ok(ok(Client::connect(url)).sign_in(secret_of(player), player)).token();
}

void PlaylistServer::wait_for(const std::string& time, std::chrono::milliseconds more) {
  const service::Time then =
      evidence::time_of(parse<google::protobuf::Timestamp>('"' + time + '"'));
  server.clock().advance(then + more - server.clock().now());
}

std::string text_of(const google::protobuf::Timestamp& time) {
  return google::protobuf::util::TimeUtil::ToString(time);
}

Words ids_in(const v1::PreviewPlaylistResponse& preview) {
  Words ids;
  for (const v1::Level& level : preview.levels()) ids.push_back(level.id());
  return ids;
}

}  // namespace stonecutter::test
