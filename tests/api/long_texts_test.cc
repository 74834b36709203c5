// A custom game's tries may be long, and no reply, outbox or export may choke on them.
#include "support/exports.h"
#include "support/proxy.h"
#include "support/sums_game.h"
#include "support/test_server.h"

namespace stonecutter::test {
namespace {

class LongTexts : public testing::Test {
 protected:
  LongTexts() {
    ok(server.admin<v1::ImportLevelsResponse>("ImportLevels",
                                              parse<v1::ImportLevelsRequest>(R"({"levels": [
        {"custom": {"gameName": "sums", "text": "1"}, "solution": {"custom": {"text": "1"}}, "difficulty": 5}]})")));
  }

  // Counts the moves on every page of a list.
  static int moves_in(const auto& page_at) {
    int moves = 0;
    std::string token;
    do {
      const auto [count, next] = page_at(token);
      moves += count;
      token = next;
    } while (!token.empty());
    return moves;
  }

  SumsGame game;
  TestServer server{
      [&](cli::ServerOptions& options) { options.service.games.push_back(game.parts()); }};
  v1::Move longest_win = custom_move("1" + std::string(custom::kLongestText - 1, ' '));
};

TEST_F(LongTexts, ARunHoldsOnlySoMuchAndItsPagesStaySmall) {
  Client client = server.player(Protocol::kGrpc);
  constexpr int kMoves = 512;
  for (int turn = 1; turn <= kMoves; ++turn) ok(client.submit_move("sums", turn, longest_win));
  EXPECT_EQ(refusal(client.submit_move("sums", kMoves + 1, longest_win)), kForbidden);
  const std::string run = ok(client.submit_move("sums", kMoves + 1, resign())).progress().run_id();

  const auto counted = [](const auto& page, int moves) {
    EXPECT_LT(page.ByteSizeLong(), 3 << 20);
    return std::pair(moves, page.next_page_token());
  };
  auto list = parse<v1::ListMovesRequest>(R"({"gameName": "sums", "pageSize": 200})");
  auto replay = parse<v1::GetReplayRequest>(R"({"pageSize": 200, "runId": ")" + run + "\"}");
  EXPECT_EQ(kMoves + 1, moves_in([&](const std::string& token) {
              list.set_page_token(token);
              const auto page = ok(client.list_moves(list));
              return counted(page, page.moves_size());
            }));
  EXPECT_EQ(kMoves + 1, moves_in([&](const std::string& token) {
              replay.set_page_token(token);
              const auto page = ok(client.get_replay(replay));
              return counted(page, page.moves_size());
            }));
  EXPECT_EQ(kMoves + 1, moves_in([&](const std::string& token) {
              const auto page = ok(client.export_player(token));
              return counted(page, page.histories(0).moves_size());
            }));
}

TEST_F(LongTexts, TheOutboxKeepsTheLongestTryAmongShortOnes) {
  Proxy proxy(server.url(Protocol::kHttp));
  const auto launch = [&] {
    proxy.set(Proxy::Mode::kPass);
    Client client = ok(Client::connect(proxy.url(), {.max_attempts = 1}));
    ok(client.open_outbox(server.folder() / "outbox"));
    ok(client.sign_in(secret_of("first")));
    return client;
  };
  {
    Client offline = launch();
    proxy.set(Proxy::Mode::kRefuse);
    proxy.cut();
    for (int turn = 1; turn <= 4; ++turn)
      EXPECT_FALSE(
          offline.submit_move("sums", turn, turn % 2 == 0 ? custom_move("1") : longest_win));
  }
  EXPECT_EQ(ok(launch().get_current_level("sums")).levels_beaten(), 4);
  EXPECT_THAT(ok(launch().flush_outbox()), testing::IsEmpty());
}

}  // namespace
}  // namespace stonecutter::test
