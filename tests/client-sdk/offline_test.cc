// A game that is launched with no network.
#include <fstream>

#include "game_with_outbox.h"

namespace stonecutter::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class SdkOffline : public GameWithOutbox {
 protected:
  Client launch_offline(const std::string& name = "first") {
    go_offline();
    Client client = open_game();
    EXPECT_EQ(refusal(client.sign_in(secret_of(name), name)), "CODE_UNAVAILABLE ");
    return client;
  }

  void play_offline(const std::vector<int>& turns, const std::string& name = "first") {
    Client client = launch_offline(name);
    move_while_offline(client, turns);
  }

  // For a game that cannot even ask to sign in.
  void play_offline_unnamed(const std::vector<int>& turns) {
    Client client = open_game();
    move_while_offline(client, turns);
  }

  std::vector<std::string> delivered_at_launch(const std::string& name = "first") {
    Client client = launch(name);
    return flushed(client);
  }

  static Pending<v1::SubmitMoveResponse> move_later(Client& client) {
    return client.async().submit_move(v1::GAME_BIRDS, 1, miss_on(1));
  }
};
RUN_OVER_BOTH_PROTOCOLS(SdkOffline);

TEST_P(SdkOffline, AMoveIsDeliveredOnceAtTheNextLaunch) {
  launch();
  play_offline({1});
  EXPECT_THAT(delivered_at_launch(), ElementsAre("1 applied"));
  EXPECT_THAT(delivered_at_launch(), IsEmpty());
  expect_each_stored_once(1);
}

// As after an update from the first release, whose outbox knew no players.
TEST_P(SdkOffline, LaunchesInARowKeepTheMovesOfAPlayerWhomTheOutboxHasNeverSeen) {
  play_offline({1});
  play_offline({1, 2});
  play_offline_unnamed({3});
  // This one learns whose they are, and delivers nothing.
  launch();
  play_offline({3, 4});
  EXPECT_THAT(delivered_at_launch(),
              ElementsAre("1 applied", "2 applied", "3 applied", "4 applied"));
  expect_each_stored_once(4);
}

TEST_P(SdkOffline, AMoveBehindASignInIsKeptWhetherThatFailsOrNeverEnds) {
  go_offline();
  {
    Client client = open_game();
    client.async().sign_in(secret_of("first")).then(nullptr);
    EXPECT_EQ(refusal(finish(client, move_later(client))), "CODE_UNAVAILABLE ");
  }
  proxy.set(Proxy::Mode::kLoseRequests);
  {
    Client client = open_game();
    client.async().sign_in(secret_of("first")).then(nullptr);
    client.async().submit_move(v1::GAME_BIRDS, 2, miss_on(2)).then(nullptr);
  }
  EXPECT_THAT(delivered_at_launch(), ElementsAre("1 applied", "2 applied"));
}

TEST_P(SdkOffline, TheNextCallSignsInOnceTheNetworkIsBack) {
  launch();
  Client client = launch_offline();
  move_while_offline(client, {1});
  EXPECT_EQ(refusal(client.flush_outbox()), "CODE_UNAVAILABLE ");
  go_online();
  EXPECT_EQ(ok(finish(client, client.async().get_current_level(v1::GAME_BIRDS))).turn(), 2);
  server.clock().advance(std::chrono::hours(48));
  ok(client.submit_move(v1::GAME_BIRDS, 2, miss_on(2)));
  expect_each_stored_once(2);
}

TEST_P(SdkOffline, TheFirstLaunchEverCreatesItsPlayerOnceTheNetworkIsBack) {
  Client client = launch_offline("newcomer");
  move_while_offline(client, {1});
  EXPECT_EQ(client.player_id(), "");
  go_online();
  EXPECT_EQ(ok(client.submit_move(v1::GAME_BIRDS, 2, miss_on(2))).progress().turn(), 3);
  const v1::Player player = ok(client.get_player());
  EXPECT_EQ(player.display_name(), "newcomer");
  EXPECT_EQ(client.player_id(), player.id());
}

TEST_P(SdkOffline, WithNoSignInTheClientIsThePlayerThatItLastWas) {
  launch("second");
  launch();
  EXPECT_EQ(open_game().player_id(), onlooker.player_id());
  play_offline_unnamed({1});
  EXPECT_THAT(delivered_at_launch("second"), IsEmpty());
  EXPECT_THAT(delivered_at_launch(), ElementsAre("1 applied"));
}

TEST_P(SdkOffline, ASignInThatNamesNobodyLeavesTheLastPlayer) {
  launch();
  go_offline();
  {
    Client client = open_game();
    client.async().sign_in(v1::SignInRequest()).then(nullptr);
    EXPECT_EQ(refusal(finish(client, move_later(client))), "CODE_UNAUTHENTICATED ");
    v1::SignInRequest link;
    link.set_device_secret(secret_of("phone"));
    link.set_link_code("AAAAA-AAAAA");
    EXPECT_EQ(refusal(client.sign_in(link)), "CODE_UNAVAILABLE ");
    move_while_offline(client, {2});
  }
  EXPECT_THAT(delivered_at_launch(), ElementsAre("1 applied", "2 applied"));
}

TEST_P(SdkOffline, AnOutboxThatIsOpenedAfterTheSignInLearnsOfItToo) {
  ok(server.player(GetParam()).open_outbox(file));
  play_offline_unnamed({1});
  EXPECT_THAT(delivered_at_launch(), ElementsAre("1 applied"));
}

TEST_P(SdkOffline, AMoveForNobodyIsRefusedInPlainWords) {
  go_offline();
  const auto reply = open_game().submit_move(v1::GAME_BIRDS, 1, miss_on(1));
  ASSERT_EQ(refusal(reply), "CODE_UNAUTHENTICATED ");
  EXPECT_THAT(reply.error().message, HasSubstr("neither sent nor kept"));
  EXPECT_THAT(delivered_at_launch(), IsEmpty());
}

TEST_P(SdkOffline, PlayersWhoShareADeviceEachKeepTheirOwnMoves) {
  launch();
  play_offline({1});
  play_offline({1, 2}, "second");
  play_offline_unnamed({3});
  {
    Client client = launch("third");
    EXPECT_THAT(flushed(client), IsEmpty());
    ok(client.delete_player());
  }
  EXPECT_THAT(delivered_at_launch("second"), ElementsAre("1 applied", "2 applied", "3 applied"));
  EXPECT_EQ(turn(), 1);
  EXPECT_THAT(delivered_at_launch(), ElementsAre("1 applied"));
}

TEST_P(SdkOffline, AMoveMadeAsAnotherPlayerSignsInIsNotTheLastPlayers) {
  launch();
  proxy.set(Proxy::Mode::kLoseRequests);
  {
    Client client = open_game();
    client.async().sign_in(secret_of("second")).then(nullptr).cancel();
    move_later(client).then(nullptr);
  }
  EXPECT_THAT(delivered_at_launch(), IsEmpty());
  EXPECT_THAT(delivered_at_launch("second"), ElementsAre("1 applied"));
}

TEST_P(SdkOffline, AFailedSignInDoesNotDisplaceOneThatSucceeded) {
  Client client = launch();
  go_offline();
  EXPECT_EQ(refusal(client.sign_in(secret_of("second"))), "CODE_UNAVAILABLE ");
  go_online();
  ok(client.submit_move(v1::GAME_BIRDS, 1, miss_on(1)));
  expect_each_stored_once(1);
}

TEST_P(SdkOffline, APlayerWhoWasDeletedElsewhereIsNotBroughtBackAndHasNoHeir) {
  play_offline({1});
  launch();
  ok(onlooker.delete_player());
  {
    Client client = launch_offline();
    move_while_offline(client, {2});
    go_online();
    EXPECT_EQ(client.flush_outbox().error().reason, "UNKNOWN_DEVICE");
    EXPECT_TRUE(ok(client.sign_in(secret_of("first"))).created());
    EXPECT_THAT(flushed(client), IsEmpty());
  }
  EXPECT_EQ(ok(launch().get_current_level(v1::GAME_BIRDS)).turn(), 1);
}

TEST_P(SdkOffline, AMoveFromADeletedPlayersProgressIsNotSentBehindTheSignInOfANewOne) {
  launch();
  ok(onlooker.delete_player());
  Client client = open_game();
  proxy.set(Proxy::Mode::kLoseRequests);
  client.async().list_boards({}).then(nullptr);
  wait_until([&] { return proxy.reads_lost() > 0; });
  std::optional<Result<v1::SubmitMoveResponse>> reply;
  client.async().sign_in(secret_of("first")).then(nullptr);
  move_later(client).then(into(reply));
  go_online();
  proxy.cut();
  poll_until(client, [&] { return reply.has_value(); });
  ASSERT_EQ(refusal(*reply), "CODE_UNAUTHENTICATED ");
  EXPECT_THAT(reply->error().message, HasSubstr("an earlier player"));
  EXPECT_EQ(ok(client.get_current_level(v1::GAME_BIRDS)).turn(), 1);
}

TEST_P(SdkOffline, DeletingAPlayerLeavesNothingOfThemInTheFile) {
  const std::string id = onlooker.player_id();
  launch();
  play_offline({1});
  EXPECT_THAT(contents_of(file), HasSubstr(id));
  ok(launch().delete_player());
  EXPECT_THAT(contents_of(file), Not(HasSubstr(id)));
  EXPECT_EQ(refusal(open_game().submit_move(v1::GAME_BIRDS, 1, miss_on(1))),
            "CODE_UNAUTHENTICATED ");
}

TEST_P(SdkOffline, TheMovesOfASecretThatCanNeverSignInDoNotFillTheOutbox) {
  go_offline();
  Client client = open_game();
  EXPECT_EQ(refusal(client.sign_in("too short")), "CODE_UNAVAILABLE ");
  for (int next = 1; next <= 64; ++next) move_while_offline(client, {next});
  go_online();
  EXPECT_EQ(refusal(client.sign_in("too short")), invalid("deviceSecret"));
  ok(client.sign_in(secret_of("first")));
  ok(client.submit_move(v1::GAME_BIRDS, 1, miss_on(1)));
}

TEST_P(SdkOffline, TheFileHoldsNoSecretOrToken) {
  play_offline({1});
  go_online();
  const std::string token = ok(open_game().sign_in(secret_of("first"))).token();
  EXPECT_THAT(contents_of(file), Not(HasSubstr(secret_of("first"))));
  EXPECT_THAT(contents_of(file), Not(HasSubstr(token)));
}

TEST_P(SdkOffline, AMoveOutlastsMorePlayersThanTheFileRemembers) {
  play_offline({1});
  {
    Client client = launch();
    for (int other = 0; other < 40; ++other) ok(client.sign_in(secret_of(std::to_string(other))));
  }
  EXPECT_EQ(launch_offline().player_id(), "");
  EXPECT_THAT(delivered_at_launch(), ElementsAre("1 applied"));
}

TEST_P(SdkOffline, ATornNoteOfThePlayersLeavesTheOneBefore) {
  launch();
  const std::string whole = contents_of(file);
  launch_offline("second");
  const std::string changed = contents_of(file);
  std::fstream(file).seekp(std::ranges::mismatch(whole, changed).in1 - whole.begin() + 20).put('?');
  EXPECT_EQ(open_game().player_id(), onlooker.player_id());
}

}  // namespace
}  // namespace stonecutter::test
