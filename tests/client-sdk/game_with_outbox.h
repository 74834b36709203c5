#pragma once

#include <string>
#include <vector>

#include "polling.h"
#include "support/proxy.h"
#include "support/test_server.h"

namespace stonecutter::test {

// Each turn's is different.
inline v1::Move miss_on(int turn) {
  v1::Move move;
  move.mutable_shot()->set_vx(-turn);
  return move;
}

// Such as "1 replayed", "2 applied" and "3 STALE_TURN".
inline std::vector<std::string> flushed(Client& client) {
  std::vector<std::string> verdicts;
  for (const auto& [request, reply] : ok(client.flush_outbox())) {
    const std::string verdict =
        !reply ? reply.error().reason : (reply->replayed() ? "replayed" : "applied");
    verdicts.push_back(std::to_string(request.turn()) + " " + verdict);
  }
  return verdicts;
}

// A game that is launched again and again on a bad network. The onlooker is the player "first".
class GameWithOutbox : public OverBothProtocols {
 protected:
  explicit GameWithOutbox(const std::function<void(cli::ServerOptions&)>& configure = {})
      : server(configure) {
    server.stock(v1::GAME_BIRDS, 2);
    ok(onlooker.get_current_level(v1::GAME_BIRDS));
  }

  void go_online() { proxy.set(Proxy::Mode::kPass); }
  void go_offline() {
    proxy.set(Proxy::Mode::kRefuse);
    proxy.cut();
  }

  // The game, before it signs in.
  Client open_game() {
    Client client = ok(Client::connect(proxy.url(), endless_patience()));
    ok(client.open_outbox(file));
    return client;
  }

  // The game, as it starts with the network well.
  Client launch(const std::string& name = "first") {
    go_online();
    Client client = open_game();
    ok(client.sign_in(secret_of(name)));
    return client;
  }

  void move_while_offline(Client& client, const std::vector<int>& turns) {
    go_offline();
    for (const int turn : turns) {
      EXPECT_EQ(refusal(client.submit_move(v1::GAME_BIRDS, turn, miss_on(turn))),
                "CODE_UNAVAILABLE ");
    }
  }

  int turn() { return ok(onlooker.get_current_level(v1::GAME_BIRDS)).turn(); }

  void expect_each_stored_once(int moves) {
    const auto history = ok(onlooker.list_moves(
        parse<v1::ListMovesRequest>(R"({"game": "GAME_BIRDS", "pageSize": 200})")));
    ASSERT_EQ(history.moves_size(), moves);
    for (const v1::PastMove& past : history.moves()) EXPECT_SAME(past.move(), miss_on(moves--));
  }

  TestServer server;
  Proxy proxy{server.url(GetParam())};
  Client onlooker = server.player(GetParam());
  std::string file = server.folder() / "outbox";
};

}  // namespace stonecutter::test
