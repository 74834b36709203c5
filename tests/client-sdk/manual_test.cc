// Runs the C++ of docs/sdk.md, which CMakeLists.txt copies into manual.inc.
#include "manual.inc"

#include "playlists.h"
#include "polling.h"
#include "support/proxy.h"
#include "support/sums_game.h"
#include "support/test_server.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;

class Manual : public testing::Test {
 protected:
  Manual() {
    server.stock(v1::GAME_BIRDS, 8);
    server.stock(v1::GAME_SHAPES, 2);
  }

  TestServer server;
  Client client = server.player(Protocol::kHttp);
};

TEST_F(Manual, ThrowsAStone) {
  EXPECT_EQ(ok(::throw_a_stone(server.url(Protocol::kGrpc), new_device_secret())).progress().turn(),
            2);
}

TEST_F(Manual, PlaysAGameOfText) {
  const SumsGame game;
  TestServer own([&](cli::ServerOptions& options) {
    options.service = {.games = {game.parts()}, .stock = {0, 0, 0}};
  });
  Client player = own.player(Protocol::kHttp);
  EXPECT_THAT(ok(::play_text(player, "sums", "9")).outcome().custom().detail(), HasSubstr(" left"));
}

TEST_F(Manual, EntersAPlaylist) {
  const v1::Playlist cup = create_list(server, "cup", 2);
  EXPECT_EQ(ok(::enter(client, cup)).turn(), 1);
  ok(client.submit_move(v1::GAME_BIRDS, 1, resign(), "cup"));
  const v1::Progress again = ok(::enter(client, cup));
  EXPECT_EQ(again.turn(), 3);
  EXPECT_EQ(again.phase(), v1::PHASE_PLAYING);
}

TEST_F(Manual, PollsForAMove) {
  ::PlayScreen screen(client, ok(client.get_current_level(v1::GAME_BIRDS)));
  screen.release(skip());
  wait_until([&] {
    screen.update();
    return screen.progress().turn() == 2;
  });
}

TEST_F(Manual, CatchesUpAfterAStaleTurn) {
  ::PlayScreen screen(client, ok(client.get_current_level(v1::GAME_BIRDS)));
  for (const int turn : {1, 2}) ok(client.submit_move(v1::GAME_BIRDS, turn, miss(v1::GAME_BIRDS)));
  screen.release(skip());
  poll_until(client, [&] { return screen.progress().turn() == 3; });
}

TEST_F(Manual, ResumesWithAnOutbox) {
  EXPECT_EQ(ok(::resume(client, server.folder() / "outbox", secret_of("first"))).turn(), 1);
}

TEST_F(Manual, PlaysOffline) {
  const v1::Progress saved = ok(client.get_current_level(v1::GAME_BIRDS));
  const std::string file = server.folder() / "outbox";
  Proxy proxy(server.url(Protocol::kHttp));
  proxy.set(Proxy::Mode::kRefuse);
  {
    Client offline = ok(Client::connect(proxy.url(), endless_patience()));
    ok(offline.open_outbox(file));
    ::play_at_once(offline, secret_of("first"), saved, skip());
  }
  Client online = server.visitor(Protocol::kHttp);
  EXPECT_EQ(ok(::resume(online, file, secret_of("first"))).turn(), 2);
}

TEST_F(Manual, WatchesARace) {
  testing::internal::CaptureStdout();
  bool over = false;
  ::host_a_race(client, over);
  wait_until([&] { return client.get_race({}).has_value(); });
  client.async().leave_race().then(nullptr);
  poll_until(client, [&] { return over; });
  EXPECT_THAT(testing::internal::GetCapturedStdout(), HasSubstr("first joined"));
}

TEST_F(Manual, Predicts) {
  const v1::Progress birds = ok(client.get_current_level(v1::GAME_BIRDS));
  EXPECT_GT(ok(::path_of(birds, server.win(birds.level()))).size(), 100);
  const v1::Level shapes = ok(client.get_current_level(v1::GAME_SHAPES)).level();
  EXPECT_LE(ok(::difference_after(shapes, server.win(shapes).cuts().lines(0))), 120);
}

TEST_F(Manual, CarriesCallsOverAnEnginesClient) {
  const auto real = ok(open_transport(server.url(Protocol::kHttp)));
  Client own(std::make_unique<::EngineTransport>([&](const Call& call) {
    if (call.token.empty() && !call.method.ends_with("SignIn"))
      return ::HttpReply{401, R"({"code": "unauthenticated", "message": "who?"})"};
    return ::HttpReply{200, ok(real->send(call))};
  }));
  EXPECT_EQ(own.get_player().error().message, "who?");
  ok(own.sign_in(secret_of("first")));
  EXPECT_EQ(ok(own.get_player()).display_name(), "first");
}

}  // namespace
}  // namespace stonecutter::test
