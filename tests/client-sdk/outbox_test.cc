#include <csignal>
#include <fstream>

#include <boost/crc.hpp>

#include "game_with_outbox.h"
#include "support/process.h"

namespace stonecutter::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Outbox : public GameWithOutbox {
 protected:
  void launch_and_move_while_offline(const std::vector<int>& turns) {
    Client client = launch();
    move_while_offline(client, turns);
  }

  void kill_a_game_as_the_proxy_is(Proxy::Mode mode, int turn_reached) {
    Process game({built("doomed_player"), proxy.url(), secret_of("first"), file});
    ASSERT_EQ(game.read_line(), "ready\n");
    proxy.set(mode);
    game.signal(SIGUSR1);
    ASSERT_EQ(game.read_line(), "moved\n");
    wait_until([&] { return turn() == turn_reached; });
    game.signal(SIGKILL);
    EXPECT_EQ(game.wait().status, 128 + SIGKILL);
    proxy.cut();
  }
};
RUN_OVER_BOTH_PROTOCOLS(Outbox);

TEST_P(Outbox, DeliversTheMovesOfAGameKilledAsItsRequestsWereLost) {
  kill_a_game_as_the_proxy_is(Proxy::Mode::kLoseRequests, 1);
  Client client = launch();
  EXPECT_THAT(flushed(client), ElementsAre("1 applied", "2 applied", "3 applied"));
  EXPECT_THAT(flushed(client), ElementsAre());
  expect_each_stored_once(3);
}

// As the first release wrote it. A game may be updated while a move waits.
TEST_P(Outbox, DeliversFromAFileOfTheFirstFormat) {
  // Its number, its player, and birds' turn 1 with a shot whose vx is -1.
  const std::string record = "1\n" + ok(onlooker.get_player()).id() +
                             "\n\x08\x01\x18\x01\x22\x0d\x0a\x0b\x10" + std::string(9, '\xff') +
                             "\x01";
  boost::crc_32_type checksum;
  checksum.process_bytes(record.data(), record.size());
  std::string bytes = "stonecutter outbox 1\n";
  bytes.resize(4'096);
  for (const std::size_t word : {std::size_t{checksum.checksum()}, record.size()}) {
    for (const int shift : {0, 8, 16, 24}) bytes += static_cast<char>(word >> shift);
  }
  std::ofstream(file, std::ios::binary) << bytes << record;

  Client client = launch();
  EXPECT_THAT(flushed(client), ElementsAre("1 applied"));
  expect_each_stored_once(1);
}

TEST_P(Outbox, DoesNotRepeatTheMoveOfAGameKilledAsItsReplyWasLost) {
  kill_a_game_as_the_proxy_is(Proxy::Mode::kLoseReplies, 2);
  Client client = launch();
  EXPECT_THAT(flushed(client), ElementsAre("1 replayed", "2 applied", "3 applied"));
  expect_each_stored_once(3);
}

TEST_P(Outbox, EveryMoveArrivesOnceOverAFlakyNetworkWithNoRetries) {
  constexpr int kMoves = 120;
  std::optional<Client> client = launch();
  int failures = 0;
  for (int next = 1; next <= kMoves; ++next) {
    proxy.set(Proxy::Mode::kFlaky);
    if (client->submit_move(v1::GAME_BIRDS, next, miss_on(next)) || ++failures % 2 == 0) continue;
    client.reset();
    client = launch();
  }
  client.reset();
  EXPECT_EQ(ok(launch().get_current_level(v1::GAME_BIRDS)).turn(), kMoves + 1);
  EXPECT_GT(failures, 2);
  expect_each_stored_once(kMoves);
}

TEST_P(Outbox, AWaitingMoveComesBeforeAnotherForItsTurnAndARefusedOneIsDropped) {
  launch_and_move_while_offline({1, 1, 7});
  {
    Client client = launch();
    EXPECT_EQ(refusal(client.submit_move(v1::GAME_BIRDS, 1, skip())),
              "CODE_ABORTED STALE_TURN turn");
  }
  Client client = launch();
  EXPECT_THAT(flushed(client), ElementsAre());
  expect_each_stored_once(1);
}

TEST_P(Outbox, KeepsAMoveForThePlayerWhoMadeIt) {
  launch_and_move_while_offline({1});
  Client client = launch("second");
  EXPECT_EQ(ok(client.get_current_level(v1::GAME_BIRDS)).turn(), 1);
  EXPECT_THAT(flushed(client), ElementsAre());

  // This move is made while the second is still signed in, but is the first's.
  client.async().sign_in(secret_of("first")).then(nullptr);
  ok(finish(client, client.async().submit_move(v1::GAME_BIRDS, 2, miss_on(2))));
  expect_each_stored_once(2);
  ok(client.sign_in(secret_of("second")));
  EXPECT_THAT(flushed(client), ElementsAre());
}

TEST_P(Outbox, KeepsNothingOfACallThatWasNeverStartedOrWasPastTheLimit) {
  Client client = launch();
  static_cast<void>(client.async().submit_move(v1::GAME_BIRDS, 1, miss_on(1)));
  EXPECT_THAT(flushed(client), ElementsAre());
  for (int call = 0; call < 256; ++call) client.async().flush_outbox().then(nullptr);
  EXPECT_EQ(refusal(finish(client, client.async().submit_move(v1::GAME_BIRDS, 1, miss_on(1)))),
            "CODE_RESOURCE_EXHAUSTED ");
  EXPECT_EQ(ok(client.get_current_level(v1::GAME_BIRDS)).turn(), 1);
}

TEST_P(Outbox, ALaterMoveDoesNotOvertakeAnEarlierCall) {
  Client client = launch();
  std::optional<Result<v1::Progress>> before;
  client.async().list_boards({}).then(nullptr);
  client.async().get_current_level(v1::GAME_BIRDS).then(into(before));
  EXPECT_FALSE(
      ok(finish(client, client.async().submit_move(v1::GAME_BIRDS, 1, miss_on(1)))).replayed());
  EXPECT_EQ(ok(*before).turn(), 1);
}

TEST_P(Outbox, ATornWriteLosesOnlyItsOwnMove) {
  launch_and_move_while_offline({1, 2, 3});
  std::filesystem::resize_file(file, (3 * 4'096) + 12);
  std::fstream(file).seekp((2 * 4'096) + 10).put('?');
  Client client = launch();
  EXPECT_THAT(flushed(client), ElementsAre("1 applied"));
}

TEST_P(Outbox, SaysWhenItIsFull) {
  Client client = launch();
  for (int next = 1; next <= 64; ++next) move_while_offline(client, {next});
  EXPECT_THAT(client.submit_move(v1::GAME_BIRDS, 65, miss_on(65)).error().message,
              HasSubstr("full with 64 moves"));
  proxy.set(Proxy::Mode::kPass);
  EXPECT_EQ(flushed(client).size(), 64);
  ok(client.submit_move(v1::GAME_BIRDS, 65, miss_on(65)));
  expect_each_stored_once(65);
}

TEST_P(Outbox, RefusesAFileThatIsInUseOrNotItsOwn) {
  const Client holder = launch();
  const std::string save = server.folder().write("save", "the player's settings");
  EXPECT_THAT(onlooker.open_outbox(file).error().message, HasSubstr("in use by another client"));
  EXPECT_THAT(onlooker.open_outbox(save).error().message, HasSubstr("holds something else"));
  EXPECT_EQ(contents_of(save), "the player's settings");
  EXPECT_THAT(onlooker.open_outbox(server.folder() / "no/such").error().message,
              HasSubstr("No such file"));
}

}  // namespace
}  // namespace stonecutter::test
