#include "support/contest.h"

#include "support/raw_http.h"

namespace stonecutter::test {

Contest::Contest(const std::function<void(cli::ServerOptions&)>& configure) : server(configure) {
  server.stock(v1::GAME_BIRDS, 1);
  server.stock(v1::GAME_SHAPES, 1);
}

v1::SubmitMoveResponse Contest::play(const std::string& name, const v1::Move& move, int times) {
  while (--times > 0) play(name, move);
  return ok(server.player(GetParam(), name).submit_move(game, progress(name).turn(), move, mode));
}

v1::Progress Contest::win(const std::string& name, int times) {
  while (times-- > 0) EXPECT_TRUE(play(name, server.win(progress(name).level())).outcome().won());
  return progress(name);
}

void Contest::start_over(const std::string& name) {
  play(name, resign());
  play(name, skip());
}

v1::Progress Contest::progress(const std::string& name) {
  return ok(server.player(GetParam(), name).get_current_level(game, mode));
}

v1::Run Contest::latest_run(const std::string& name) {
  v1::ListRunsRequest request;
  request.set_game(game);
  request.set_mode(mode);
  return ok(server.player(GetParam(), name).list_runs(request)).runs().at(0);
}

std::string Contest::id_of(const std::string& name) {
  return ok(server.player(GetParam(), name).get_player()).id();
}

Result<v1::ListEntriesResponse> Contest::entries(const std::string& board,
                                                 const std::string& json) const {
  auto request = parse<v1::ListEntriesRequest>(json);
  request.set_board(board);
  return visitor().list_entries(request);
}

std::string Contest::ranks(const std::string& board, const std::string& json) const {
  return ranks_in(ok(entries(board, json)));
}

Result<std::string> Contest::exported(const std::string& board) const {
  std::string file;
  return visitor().export_board(board, [&](std::string_view part) { file += part; }).map([&] {
    return file;
  });
}

std::string Contest::published_keys() const {
  return body_of(RawHttp(server.url(Protocol::kHttp))
                     .send("GET /.well-known/jwks.json HTTP/1.1\r\n\r\n")
                     .reply());
}

std::string ranks_in(const v1::ListEntriesResponse& page) {
  std::string text;
  for (const v1::Entry& entry : page.entries())
    text += (text.empty() ? "" : " ") + std::to_string(entry.rank()) + ":" + entry.display_name();
  return text;
}

}  // namespace stonecutter::test
