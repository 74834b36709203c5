#include <csignal>

#include "game_with_outbox.h"
#include "playlists.h"
#include "support/process.h"
#include "support/sums_game.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr v1::Game kBirds = v1::GAME_BIRDS;
constexpr const char* kUnknown = "CODE_NOT_FOUND NOT_FOUND playlist";

class SdkPlaylists : public GameWithOutbox {
 protected:
  SdkPlaylists() {
    create_list(server, "cup", 2, std::string(R"("runs": 2, )") + kEndsInAnHour);
    create_list(server, "tour", 2, R"("repeat": "REPEAT_DAILY")");
    for (const char* name : {"cup", "tour"}) turn_in(name);
  }

  int turn_in(std::string_view playlist) {
    return ok(onlooker.get_current_level(kBirds, playlist)).turn();
  }

  // The same first move in each, so that only the playlist tells them apart.
  void move_offline_in(const Words& playlists) {
    Client client = launch();
    go_offline();
    for (const std::string& playlist : playlists)
      EXPECT_EQ(refusal(client.submit_move(kBirds, 1, miss_on(1), playlist)), "CODE_UNAVAILABLE ");
  }

  void kill_a_game_as_a_reply_is_lost(const Words& playlists) {
    Words command{built("doomed_player"), proxy.url(), secret_of("first"), file};
    command.insert(command.end(), playlists.begin(), playlists.end());
    Process game(command);
    ASSERT_EQ(game.read_line(), "ready\n");
    proxy.set(Proxy::Mode::kLoseReplies);
    game.signal(SIGUSR1);
    ASSERT_EQ(game.read_line(), "moved\n");
    wait_until([&] { return turn_in(playlists.front()) == 2; });
    game.signal(SIGKILL);
    game.wait();
    proxy.cut();
  }
};
RUN_OVER_BOTH_PROTOCOLS(SdkPlaylists);

TEST_P(SdkPlaylists, AreListedWithoutASignIn) {
  Client visitor = server.visitor(GetParam());
  EXPECT_EQ(ok(visitor.list_playlists()).playlists_size(), 2);
  auto request = parse<v1::ListPlaylistsRequest>(R"({"gameName": "birds", "pageSize": 1})");
  const auto first = ok(visitor.list_playlists(request));
  request.set_page_token(first.next_page_token());
  const auto second = ok(finish(visitor, visitor.async().list_playlists(request)));
  EXPECT_THAT((Words{first.playlists().at(0).name(), second.playlists().at(0).name()}),
              testing::UnorderedElementsAre("cup", "tour"));
  EXPECT_EQ(second.next_page_token(), "");
}

TEST_P(SdkPlaylists, ArePlayedToTheEndRestartedAndListed) {
  Client client = launch();
  v1::Progress progress = ok(client.get_current_level(kBirds, "cup"));
  EXPECT_EQ(progress.level_count(), 2);
  progress = ok(client.submit_move(kBirds, 1, server.win(progress.level()), "cup")).progress();
  EXPECT_EQ(ok(client.get_current_level("birds", "cup")).level_index(), 1);
  progress = ok(client.submit_move("birds", 2, server.win(progress.level()), "cup")).progress();
  EXPECT_EQ(progress.phase(), v1::PHASE_FINISHED);
  EXPECT_TRUE(progress.can_restart());

  const auto restart = parse<v1::Move>(R"({"restart": {}})");
  ok(finish(client, client.async().submit_move(kBirds, 3, restart, "cup")));
  EXPECT_EQ(ok(finish(client, client.async().get_current_level(kBirds, "cup"))).phase(),
            v1::PHASE_PLAYING);
  ok(finish(client, client.async().submit_move("birds", 4, resign(), "cup")));
  EXPECT_FALSE(ok(finish(client, client.async().get_current_level("birds", "cup"))).can_restart());
  EXPECT_EQ(refusal(client.submit_move(kBirds, 5, restart, "cup")), kForbidden);

  const std::string of_cup = R"({"game": "GAME_BIRDS", "playlist": "cup"})";
  const auto runs = ok(client.list_runs(parse<v1::ListRunsRequest>(of_cup)));
  ASSERT_EQ(runs.runs_size(), 2);
  EXPECT_EQ(runs.runs(1).playlist(), "cup");
  EXPECT_EQ(runs.runs(1).levels_beaten(), 2);
  EXPECT_EQ(ok(finish(client, client.async().list_moves(parse<v1::ListMovesRequest>(of_cup))))
                .moves_size(),
            4);
  EXPECT_EQ(turn_in("tour"), 1);
  EXPECT_EQ(turn(), 1);
}

TEST_P(SdkPlaylists, OneThatHasNotStartedTakesNoMoveAndKeepsNone) {
  create_list(server, "later", 2, kStartsInAnHour);
  Client client = launch();
  const v1::Progress waiting = ok(client.get_current_level(kBirds, "later"));
  EXPECT_EQ(waiting.phase(), v1::PHASE_WAITING);
  EXPECT_FALSE(waiting.has_level());
  EXPECT_EQ(refusal(client.submit_move(kBirds, waiting.turn(), miss_on(1), "later")), kForbidden);
  server.clock().advance(1h);
  EXPECT_THAT(flushed(client), IsEmpty());
  EXPECT_EQ(ok(client.get_current_level(kBirds, "later")).phase(), v1::PHASE_PLAYING);
}

TEST_P(SdkPlaylists, ACallDeliversOnlyTheWaitingMovesOfItsOwn) {
  move_offline_in({"cup", "tour"});
  Client client = launch();
  EXPECT_EQ(ok(client.get_current_level(kBirds)).turn(), 1);
  EXPECT_EQ(ok(client.get_current_level("birds", "tour")).turn(), 2);
  ok(client.submit_move(kBirds, 2, miss_on(2), "tour"));
  EXPECT_EQ(turn_in("cup"), 1);
  EXPECT_EQ(refusal(client.submit_move(kBirds, 1, resign(), "cup")),
            "CODE_ABORTED STALE_TURN turn");
  EXPECT_EQ(turn_in("cup"), 2);
}

TEST_P(SdkPlaylists, AKilledGamesMovesArriveOnceInEach) {
  kill_a_game_as_a_reply_is_lost({"cup", "tour"});
  Client client = launch();
  EXPECT_THAT(flushed(client), ElementsAre("1 replayed", "1 applied"));
  EXPECT_THAT((std::vector{turn_in("cup"), turn_in("tour"), turn()}), ElementsAre(2, 2, 1));
}

TEST_P(SdkPlaylists, AMoveThatArrivedInTimeIsReplayedAfterTheEnd) {
  kill_a_game_as_a_reply_is_lost({"cup"});
  server.clock().advance(1h);
  Client client = launch();
  EXPECT_THAT(flushed(client), ElementsAre("1 replayed"));
}

TEST_P(SdkPlaylists, AMoveThatWaitedPastItsPeriodIsRefusedAndDropped) {
  move_offline_in({"cup", "tour"});
  server.clock().advance(24h);
  Client client = launch();
  EXPECT_THAT(flushed(client), ElementsAre("1 MOVE_NOT_ALLOWED", "1 STALE_TURN"));
  EXPECT_THAT(flushed(client), IsEmpty());
  EXPECT_EQ(ok(client.get_current_level(kBirds, "cup")).phase(), v1::PHASE_FINISHED);
  EXPECT_EQ(ok(client.get_current_level(kBirds, "tour")).phase(), v1::PHASE_PLAYING);
}

TEST_P(SdkPlaylists, AMoveForAnUnknownOneHoldsUpNoOther) {
  move_offline_in({"cap", "", "cup"});
  Client client = launch();
  EXPECT_THAT(flushed(client), ElementsAre("1 NOT_FOUND", "1 INVALID_FIELD", "1 applied"));
  EXPECT_EQ(refusal(client.get_current_level(kBirds, "cap")), kUnknown);
  EXPECT_EQ(refusal(client.submit_move(kBirds, 1, miss_on(1), "cap")), kUnknown);
  EXPECT_THAT(flushed(client), IsEmpty());
}

TEST_P(SdkPlaylists, EmptyBracesStillMeanEndlessPlay) {
  EXPECT_EQ(ok(onlooker.submit_move(kBirds, 1, miss_on(1), {})).progress().turn(), 2);
  EXPECT_EQ(ok(onlooker.get_current_level(kBirds, {})).phase(), v1::PHASE_WARM_UP);
}

TEST(SdkPlaylist, OfAStudiosGameIsPlayedByName) {
  const SumsGame game;
  const TestServer server([&](cli::ServerOptions& options) {
    options.service = {.games = {game.parts()}, .stock = {0, 0, 0}};
  });
  create_playlist(server,
                  parse<v1::Playlist>(R"({"name": "drill", "gameName": "sums", "window": {}})"));
  Client client = server.player(Protocol::kHttp);
  const std::string level = ok(client.get_current_level("sums", "drill")).level().custom().text();
  const auto reply =
      ok(client.submit_move("sums", 1, custom_move(SumsGame::solution_of(level)), "drill"));
  EXPECT_EQ(reply.progress().levels_beaten(), 1);
  EXPECT_EQ(ok(client.get_current_level("sums")).turn(), 1);
}

}  // namespace
}  // namespace stonecutter::test
