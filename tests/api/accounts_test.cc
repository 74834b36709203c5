#include <cctype>

#include "support/contest.h"
#include "support/database.h"
#include "support/jose.h"
#include "support/threads.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr const char* kEnded = "CODE_UNAUTHENTICATED TOKEN_INVALID";
constexpr const char* kBadCode = "CODE_NOT_FOUND LINK_CODE_INVALID linkCode";

class Accounts : public Contest {
 protected:
  using Contest::Contest;

  std::string use(const std::string& token) {
    return refusal(
        server.channel(GetParam())
            .call<v1::GetPlayerResponse>("PlayerService/GetPlayer", v1::GetPlayerRequest(), token));
  }
  std::string new_code() {
    return ok(server.player(GetParam(), "amy").create_link_code()).link_code();
  }
  Result<v1::SignInResponse> link(const std::string& device, const std::string& code) {
    v1::SignInRequest request;
    request.set_device_secret(secret_of(device));
    request.set_link_code(code);
    return visitor().sign_in(request);
  }
};
RUN_OVER_BOTH_PROTOCOLS(Accounts);

TEST_P(Accounts, ALinkCodeBringsThePlayerToOneMoreDeviceWithinTenMinutes) {
  std::string code = new_code();
  win("zed");
  EXPECT_EQ(refusal(link("zed", code)), "CODE_FAILED_PRECONDITION DEVICE_IN_USE deviceSecret");
  const auto linked =
      all_at_once(4, [&](int i) { return link("phone " + std::to_string(i), code); });
  const auto winner = std::ranges::find(linked, "ok", refusal<v1::SignInResponse>);
  ASSERT_EQ(std::ranges::count(linked, kBadCode, refusal<v1::SignInResponse>), 3);
  const std::string phone = "phone " + std::to_string(winner - linked.begin());
  EXPECT_EQ(id_of(phone), id_of("amy"));
  EXPECT_EQ(ok(link(phone, code)).player().id(), id_of("amy"));

  code = new_code();
  for (char& letter : code) letter = letter == '-' ? ' ' : static_cast<char>(std::tolower(letter));
  EXPECT_EQ(refusal(link("tablet", code)), "ok");
  code = new_code();
  server.clock().advance(10min);
  EXPECT_EQ(refusal(link("laptop", code)), kBadCode);
}

TEST_P(Accounts, GuessingLinkCodesIsRateLimited) {
  const TestServer limited([](cli::ServerOptions& options) { options.service.rate_limit = true; });
  const auto guess = parse<v1::SignInRequest>(
      R"({"deviceSecret": "0123456789abcdef", "linkCode": "00000-00000"})");
  for (int i = 0; i < 10; ++i)
    EXPECT_EQ(refusal(limited.visitor(GetParam()).sign_in(guess)), kBadCode);
  EXPECT_EQ(refusal(limited.visitor(GetParam()).sign_in(guess)),
            "CODE_RESOURCE_EXHAUSTED RATE_LIMITED");
}

TEST_P(Accounts, SigningOutEverywhereEndsTokensAndUnlinksOtherDevicesWithTheClockFrozen) {
  const std::string first = server.token("amy");
  const std::string phones = ok(link("phone", new_code())).token();
  const std::string unused = new_code();
  ok(server.player(GetParam(), "amy").sign_out_everywhere());
  const std::string second = server.token("amy");
  for (int start = 0; start < 2; ++start) {
    EXPECT_EQ(use(first), kEnded);
    EXPECT_EQ(use(phones), kEnded);
    EXPECT_EQ(use(second), "ok");
    server.restart();
  }
  EXPECT_EQ(refusal(link("tablet", unused)), kBadCode);
  EXPECT_NE(id_of("phone"), id_of("amy"));
}

TEST_P(Accounts, AnExportHoldsEverythingInPages) {
  Client client = server.player(GetParam(), "amy");
  for (int turn = 1; turn <= 1'001; ++turn) ok(client.submit_move(game, turn, miss(game)));
  const std::string run = win("amy").run_id();
  game = v1::GAME_SHAPES;
  win("amy");
  ok(link("phone", new_code()));
  moderate<v1::VoidRunRequest>("VoidRun", "runId", run, R"({"reason": "a test"})");

  const auto first = ok(client.export_player());
  const auto second = ok(client.export_player(first.next_page_token()));
  EXPECT_EQ(first.player().display_name(), "amy");
  EXPECT_EQ(first.devices_size(), 2);
  EXPECT_EQ(first.devices().at(0).kind(), v1::DEVICE_KIND_SECRET);
  EXPECT_EQ(first.audit_events().at(0).reason(), "a test");
  EXPECT_EQ(first.histories().at(0).runs().at(0).id(), run);
  EXPECT_EQ(first.histories().at(0).moves_size(), 1'000);
  EXPECT_EQ(second.histories().at(0).moves().at(0).turn(), 2);
  EXPECT_SAME(second.histories().at(1).progress(), progress("amy"));
  EXPECT_EQ(second.histories().at(1).runs_size(), 1);
  EXPECT_EQ(second.next_page_token(), "");
}

TEST_P(Accounts, DeletingLeavesNoTraceButRandomIds) {
  const std::string name = "a name to look for";
  const std::string token = server.token(name);
  Client client = server.player(GetParam(), name);
  win("zed");
  win(name, 2);
  ok(client.create_link_code());
  moderate<v1::RenamePlayerRequest>("RenamePlayer", "playerId", id_of(name),
                                    R"({"displayName": "other"})");
  ok(client.delete_player());
  EXPECT_EQ(use(token), kEnded);
  EXPECT_EQ(refusal(client.get_player()), "CODE_NOT_FOUND UNKNOWN_DEVICE deviceSecret");
  server.restart();
  EXPECT_EQ(use(token), kEnded);
  EXPECT_EQ(ranks(), "1:zed");

  EXPECT_EQ(contents_of(database_file(server)).find(name), std::string::npos);
  store::SqliteConnection database = read_database(server);
  const auto tables = database.values<std::string>(
      "SELECT s.name FROM sqlite_schema s, pragma_table_info(s.name) c WHERE c.name = 'player'");
  EXPECT_GE(tables.size(), 9);
  for (const std::string& table : tables) {
    EXPECT_EQ(database.value<int>("SELECT count(*) FROM " + table +
                                  " WHERE player NOT IN (SELECT id FROM players)"),
              table == "restrictions")
        << table;
  }
}

TEST_P(Accounts, AnyJwtLibraryAcceptsAReceiptEvenAfterTheKeysRotate) {
  const v1::Progress played = win("amy", 2);
  const std::string before = latest_run("amy").receipt();
  const std::string key =
      ok(server.admin<v1::RotateKeysResponse>("RotateKeys", v1::RotateKeysRequest())).key_id();
  const std::string after = latest_run("amy").receipt();
  server.restart();
  const Words lines =
      with_jose(R"(
      const keys = JSON.parse(argument[0]);
      for (const receipt of argument.slice(1)) {
        const found = await jose.jwtVerify(receipt, jose.createLocalJWKSet(keys), {issuer: 'stonecutter'}).catch(() => null);
        console.log(found ? found.protectedHeader.kid + JSON.stringify(found.payload) : 'refused');
      }
      console.log(await jose.calculateJwkThumbprint(keys.keys[1]));)",
                {published_keys(), before, after,
                 before.substr(0, before.rfind('.')) + after.substr(after.rfind('.'))});
  const std::string claims =
      R"(","day":"2027-01-15","game":"birds","iat":1800000000,"iss":"stonecutter","mode":"endless","rulesVersion":1,"run":")" +
      played.run_id() + R"(","score":)" + std::to_string(played.score()) + R"(,"sub":")" +
      id_of("amy") + R"(","time":1800000000000,"turn":2,"week":"2027-W02")";
  EXPECT_THAT(lines,
              testing::ElementsAre(testing::AllOf(HasSubstr(claims), testing::Not(HasSubstr(key))),
                                   testing::AllOf(HasSubstr(claims), testing::StartsWith(key)),
                                   "refused", key));
}

// A JWKS, two tokens for one subject, one for another, and then tokens that are each wrong.
const Words& from_a_provider() {
  static const Words lines = with_jose(R"(
      const pairs = {RS256: await jose.generateKeyPair('RS256'), ES256: await jose.generateKeyPair('ES256')};
      const keys = [];
      for (const kid in pairs) keys.push({...await jose.exportJWK(pairs[kid].publicKey), kid});
      const good = {iss: 'studio', aud: 'game', sub: 'one', exp: 1800000060};
      const sign = (claims, alg = 'ES256', key = pairs[alg].privateKey) =>
          new jose.SignJWT({...good, ...claims}).setProtectedHeader({alg, kid: alg}).sign(key);
      console.log([JSON.stringify({keys}), await sign({}), await sign({aud: ['web', 'game']}, 'RS256'), await sign({sub: 'two'}),
          await sign({iss: 'other'}), await sign({aud: 'web'}), await sign({exp: 1800000000}), await sign({exp: undefined}),
          await sign({nbf: 1800000999}), await sign({sub: ''}), new jose.UnsecuredJWT(good).encode(), 'a.b.c',
          await sign({}, 'ES256', (await jose.generateKeyPair('ES256')).privateKey),
          await sign({}, 'HS256', Buffer.from(JSON.stringify(keys[0])))].join('\n'));)");
  return lines;
}

class KnownPlayers : public Accounts {
 protected:
  KnownPlayers()
      : Accounts([](cli::ServerOptions& options) {
          options.service.identity_provider = {{[](const std::stop_token&) {
                                                 return service::KeySource::Copy{
                                                     from_a_provider().at(0), 1h};
                                               }},
                                               "studio",
                                               {"game"}};
          options.service.require_identity = true;
        }) {}

  static Result<v1::SignInResponse> sign_in(Client& client, std::size_t line) {
    v1::SignInRequest request;
    request.set_identity_token(from_a_provider().at(line));
    return client.sign_in(request);
  }
};
INSTANTIATE_TEST_SUITE_P(Over, KnownPlayers, testing::Values(Protocol::kGrpc),
                         testing::PrintToStringParamName());

TEST_P(KnownPlayers, ASubjectIsOnePlayerOnAnyDeviceAndOnlyTheyMayPlayTheDaily) {
  Client client = visitor();
  const auto first = ok(sign_in(client, 1));
  EXPECT_TRUE(first.created());
  EXPECT_NE(ok(sign_in(client, 3)).player().id(), first.player().id());
  EXPECT_EQ(ok(sign_in(client, 2)).player().id(), first.player().id());
  EXPECT_EQ(refusal(client.get_current_level(game, v1::MODE_DAILY)), "ok");

  ok(link("phone", ok(client.create_link_code()).link_code()));
  for (const char* guest : {"guest", "phone"}) {
    EXPECT_EQ(refusal(server.player(GetParam(), guest).get_current_level(game, v1::MODE_DAILY)),
              "CODE_PERMISSION_DENIED IDENTITY_REQUIRED");
    EXPECT_EQ(refusal(server.player(GetParam(), guest).get_current_level(game)), "ok");
  }
  ok(server.player(GetParam(), "phone").sign_out_everywhere());
  EXPECT_EQ(ok(sign_in(client, 1)).player().id(), first.player().id());
}

TEST_P(KnownPlayers, AWrongTokenIsRefused) {
  Client client = visitor();
  ASSERT_EQ(from_a_provider().size(), 14);
  for (std::size_t line = 4; line < 14; ++line)
    EXPECT_EQ(refusal(sign_in(client, line)), "CODE_UNAUTHENTICATED IDENTITY_INVALID identityToken")
        << line;
  const TestServer plain;
  client = plain.visitor(GetParam());
  EXPECT_EQ(refusal(sign_in(client, 1)), invalid("identityToken"));
}

}  // namespace
}  // namespace stonecutter::test
