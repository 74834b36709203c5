// Whom a call acts for, and when the outbox lets go of a move.
#include <atomic>

#include "polling.h"
#include "support/test_server.h"

namespace stonecutter::test {
namespace {

// The real transport, with a hand on it.
class Meddling final : public Transport {
 public:
  using Meddle = std::function<void(Call&)>;

  Meddling(const std::string& url, Meddle meddle)
      : real_(ok(open_transport(url))), meddle_(std::move(meddle)) {}

  Result<std::string> send(const Call& call) override {
    Call changed = call;
    meddle_(changed);
    return real_->send(changed);
  }

 private:
  std::unique_ptr<Transport> real_;
  Meddle meddle_;
};

class Ownership : public testing::Test {
 protected:
  Ownership() {
    server.stock(v1::GAME_BIRDS, 2);
    launch();
  }

  void launch() {
    client.reset();
    const auto meddle = [this](Call& call) {
      if (call.method.ends_with("ListBoards")) {
        ++holds;
        wait_until([&] { return call.stop.stop_requested(); });
      }
      if (damage && call.method.ends_with("SubmitMove")) damage(call);
    };
    client.emplace(std::make_unique<Meddling>(server.url(Protocol::kHttp), meddle),
                   endless_patience());
    ok(client->open_outbox(server.folder() / "outbox"));
    ok(client->sign_in(secret_of("first"), "first"));
  }

  // Later calls wait until this one is canceled.
  Ticket hold_the_queue() { return client->async().list_boards({}).then(nullptr); }

  Pending<v1::SubmitMoveResponse> a_move() {
    return client->async().submit_move(v1::GAME_BIRDS, 1, miss(v1::GAME_BIRDS));
  }

  int turn_of(const std::string& name) {
    return ok(server.player(Protocol::kHttp, name).get_current_level(v1::GAME_BIRDS)).turn();
  }

  TestServer server;
  std::atomic<int> holds = 0;
  Meddling::Meddle damage;
  std::optional<Client> client;
};

TEST_F(Ownership, AQueuedMoveStaysItsPlayersWhenAnotherSignsIn) {
  Ticket hold = hold_the_queue();
  a_move().then(nullptr);
  ok(client->sign_in(secret_of("second"), "second"));
  hold.cancel();
  EXPECT_EQ(ok(finish(*client, client->async().get_player())).display_name(), "second");
  EXPECT_EQ(turn_of("first"), 2);
  EXPECT_EQ(turn_of("second"), 1);
}

TEST_F(Ownership, AQueuedDeletionSparesWhoeverSignsInNext) {
  Ticket hold = hold_the_queue();
  client->async().delete_player().then(nullptr);
  ok(client->sign_in(secret_of("second")));
  hold.cancel();
  ok(finish(*client, client->async().get_player()));
  EXPECT_TRUE(ok(client->sign_in(secret_of("first"))).created());
}

TEST_F(Ownership, TheLastSignInToBeAskedForStands) {
  Ticket hold = hold_the_queue();
  std::optional<Result<v1::Player>> between;
  client->async().sign_in(secret_of("second"), "second").then(nullptr);
  client->async().get_player().then(into(between));
  ok(client->sign_in(secret_of("third"), "third"));
  hold.cancel();
  EXPECT_EQ(ok(finish(*client, client->async().get_player())).display_name(), "third");
  EXPECT_EQ(ok(*between).display_name(), "second");
  EXPECT_EQ(ok(client->get_player()).display_name(), "third");
}

TEST_F(Ownership, AMoveBehindASignInIsNeverFiledUnderThePlayerBefore) {
  hold_the_queue();
  client->async().sign_in(secret_of("second")).then(nullptr);
  a_move().then(nullptr);
  launch();
  EXPECT_TRUE(ok(client->flush_outbox()).empty());
}

TEST_F(Ownership, AMoveIsFiledAsTheSignInAheadOfItSucceeds) {
  Ticket hold = hold_the_queue();
  client->async().sign_in(secret_of("second")).then(nullptr);
  hold_the_queue();
  a_move().then(nullptr);
  wait_until([&] { return holds == 1; });
  hold.cancel();
  wait_until([&] { return holds == 2; });
  launch();
  EXPECT_TRUE(ok(client->flush_outbox()).empty());
  ok(client->sign_in(secret_of("second")));
  EXPECT_EQ(ok(client->flush_outbox()).size(), 1);
}

TEST_F(Ownership, CallsFailWithTheSignInAheadOfThemUntilTheGameHearsOfIt) {
  client->async().sign_in("too short").then(nullptr);
  Ticket hold = hold_the_queue();
  wait_until([&] { return holds == 1; });
  hold.cancel();
  const auto moved = finish(*client, a_move());
  ASSERT_EQ(refusal(moved), "CODE_UNAUTHENTICATED ");
  EXPECT_THAT(moved.error().message, testing::HasSubstr("the sign-in ahead of this call failed"));
  EXPECT_EQ(ok(finish(*client, client->async().get_current_level(v1::GAME_BIRDS))).turn(), 1);
}

TEST_F(Ownership, ARenewalNeverChangesThePlayer) {
  Client other = server.player(Protocol::kHttp);
  ok(other.delete_player());
  ok(other.sign_in(secret_of("first")));
  server.clock().advance(std::chrono::hours(48));
  EXPECT_EQ(refusal(client->delete_player()), "CODE_UNAUTHENTICATED ");
  ok(other.get_player());
}

TEST_F(Ownership, AMoveThatTheServerNeverReadStaysInTheOutbox) {
  const auto refused = [&] {
    return client->submit_move(v1::GAME_BIRDS, 1, miss(v1::GAME_BIRDS)).error().reason;
  };
  damage = [](Call& call) { call.request = "\xff"; };
  EXPECT_EQ(refused(), "MALFORMED_REQUEST");
  EXPECT_FALSE(client->flush_outbox().has_value());
  damage = [](Call& call) { call.method = "/stonecutter.v1.PlayService/Nothing"; };
  EXPECT_EQ(refused(), "UNKNOWN_METHOD");
  damage = nullptr;
  EXPECT_EQ(ok(client->flush_outbox()).size(), 1);
  EXPECT_EQ(turn_of("first"), 2);
}

}  // namespace
}  // namespace stonecutter::test
