// Players of a studio's identity provider.
#include "game_with_outbox.h"
#include "support/jose.h"

namespace stonecutter::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// The lines of `provider`. Amy's tokens last a week, but for the one that has expired.
enum Issued : std::uint8_t { kKeys, kAmy, kAmyAgain, kAmyExpired, kBob, kCat };

const std::string& provider(Issued line) {
  static const Words lines = with_jose(R"(
      const {publicKey, privateKey} = await jose.generateKeyPair('ES256');
      const sign = (claims) => new jose.SignJWT({iss: 'studio', aud: 'game', exp: 1800604800, ...claims})
          .setProtectedHeader({alg: 'ES256', kid: 'one'}).sign(privateKey);
      console.log([JSON.stringify({keys: [{...await jose.exportJWK(publicKey), kid: 'one'}]}),
          await sign({sub: 'amy@studio'}), await sign({sub: 'amy@studio', name: 'Ämy ???>>>~~~'}),
          await sign({sub: 'amy@studio', exp: 1700000000}), await sign({sub: 'bob@studio'}),
          await sign({sub: 'cat@studio'})].join('\n'));)");
  return lines.at(line);
}

v1::SignInRequest with_identity(Issued token) {
  v1::SignInRequest request;
  request.set_identity_token(provider(token));
  return request;
}

class SdkIdentity : public GameWithOutbox {
 protected:
  SdkIdentity()
      : GameWithOutbox([](cli::ServerOptions& options) {
          const auto read_keys = [](const std::stop_token&) {
            return service::KeySource::Copy{provider(kKeys), std::chrono::days(30)};
          };
          options.service.identity_provider = {{read_keys}, "studio", {"game"}};
          options.service.require_identity = true;
        }) {}

  std::vector<std::string> delivered_at_launch(Issued token) {
    go_online();
    Client client = open_game();
    ok(client.sign_in(with_identity(token)));
    return flushed(client);
  }

  // "ok" only for a known player.
  static std::string asks_for_the_daily(Client& client) {
    return refusal(client.get_current_level(v1::GAME_BIRDS, v1::MODE_DAILY));
  }
};
RUN_OVER_BOTH_PROTOCOLS(SdkIdentity);

TEST_P(SdkIdentity, WithNoTokenToBeHadTheMoveWaitsForTheLastPlayer) {
  delivered_at_launch(kAmy);
  Client client = open_game();
  move_while_offline(client, {1});
  go_online();
  EXPECT_EQ(refusal(client.submit_move(v1::GAME_BIRDS, 2, miss_on(2))),
            "CODE_UNAUTHENTICATED TOKEN_MISSING");
  ok(client.sign_in(with_identity(kBob)));
  EXPECT_THAT(flushed(client), IsEmpty());
  ok(client.sign_in(with_identity(kAmyAgain)));
  EXPECT_THAT(flushed(client), ElementsAre("1 applied", "2 applied"));
}

TEST_P(SdkIdentity, AnOldTokenSaysWhoseTheMoveIs) {
  delivered_at_launch(kBob);
  {
    go_offline();
    Client client = open_game();
    EXPECT_EQ(refusal(client.sign_in(with_identity(kAmyExpired))), "CODE_UNAVAILABLE ");
    move_while_offline(client, {1});
    go_online();
    EXPECT_EQ(client.flush_outbox().error().reason, "IDENTITY_INVALID");
  }
  EXPECT_THAT(contents_of(file), Not(HasSubstr("amy@studio")));
  EXPECT_THAT(contents_of(file), Not(HasSubstr(provider(kAmyExpired))));
  EXPECT_THAT(delivered_at_launch(kBob), IsEmpty());
  EXPECT_THAT(delivered_at_launch(kAmyAgain), ElementsAre("1 applied"));
}

TEST_P(SdkIdentity, AGoodTokenSignsInOnceTheNetworkIsBackAndIsNotUsedAgain) {
  go_offline();
  Client client = open_game();
  EXPECT_EQ(refusal(client.sign_in(with_identity(kAmy))), "CODE_UNAVAILABLE ");
  move_while_offline(client, {1});
  go_online();
  EXPECT_THAT(flushed(client), ElementsAre("1 applied"));
  server.clock().advance(std::chrono::hours(48));
  EXPECT_EQ(client.get_player().error().reason, "TOKEN_EXPIRED");
}

TEST_P(SdkIdentity, ALinkedGuestIsKnownAtOnceAndNeverRenewedIntoAGuest) {
  Client client = launch();
  EXPECT_EQ(asks_for_the_daily(client), "CODE_PERMISSION_DENIED IDENTITY_REQUIRED");
  move_while_offline(client, {1});
  go_online();
  server.clock().advance(std::chrono::hours(48));
  EXPECT_EQ(ok(client.link_identity(provider(kAmy))).player().id(), onlooker.player_id());
  EXPECT_EQ(asks_for_the_daily(client), "ok");
  EXPECT_THAT(flushed(client), ElementsAre("1 applied"));

  server.clock().advance(std::chrono::hours(48));
  EXPECT_EQ(asks_for_the_daily(client), "CODE_UNAUTHENTICATED TOKEN_EXPIRED");
  ok(client.sign_in(with_identity(kAmyAgain)));
  EXPECT_EQ(asks_for_the_daily(client), "ok");
  expect_each_stored_once(1);
}

TEST_P(SdkIdentity, CallsBehindALinkAreKnownAndTheOutboxRemembersIt) {
  {
    Client client = open_game();
    client.async().sign_in(secret_of("first")).then(nullptr);
    client.async().link_identity(provider(kAmy)).then(nullptr);
    ok(finish(client, client.async().get_current_level(v1::GAME_BIRDS, v1::MODE_DAILY)));
  }
  {
    go_offline();
    Client client = open_game();
    EXPECT_EQ(refusal(client.sign_in(with_identity(kAmyExpired))), "CODE_UNAVAILABLE ");
    EXPECT_EQ(client.player_id(), onlooker.player_id());
    move_while_offline(client, {1});
  }
  Client client = launch();
  EXPECT_THAT(flushed(client), ElementsAre("1 applied"));
}

TEST_P(SdkIdentity, ARefusedLinkLeavesTheGuestAndTheirMove) {
  delivered_at_launch(kBob);
  Client client = launch();
  move_while_offline(client, {1});
  go_online();
  EXPECT_EQ(client.link_identity(provider(kBob)).error().reason, "IDENTITY_IN_USE");
  EXPECT_EQ(client.link_identity(provider(kAmyExpired)).error().reason, "IDENTITY_INVALID");
  ok(onlooker.link_identity(provider(kAmy)));
  EXPECT_EQ(client.link_identity(provider(kCat)).error().reason, "ALREADY_LINKED");
  server.clock().advance(std::chrono::hours(48));
  EXPECT_THAT(flushed(client), ElementsAre("1 applied"));
  EXPECT_EQ(client.player_id(), onlooker.player_id());
}

}  // namespace
}  // namespace stonecutter::test
