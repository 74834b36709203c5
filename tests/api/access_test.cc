#include <set>

#include <google/protobuf/descriptor.h>
#include <google/protobuf/empty.pb.h>

#include "support/database.h"
#include "support/services.h"
#include "support/test_server.h"
#include "support/threads.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;

class Access : public OverBothProtocols {
 protected:
  Result<v1::SignInResponse> sign_in(const std::string& json) {
    return server.channel(GetParam())
        .call<v1::SignInResponse>("PlayerService/SignIn", parse<v1::SignInRequest>(json));
  }
  std::string call(const std::string& method, const std::string& token) {
    return refusal(server.channel(GetParam())
                       .call<google::protobuf::Empty>(method, google::protobuf::Empty(), token));
  }
  std::string send(const std::string& method, const std::string& bytes,
                   const std::string& token = {}) {
    return refusal(ok(open_transport(server.url(GetParam())))
                       ->send({"/stonecutter.v1." + method, bytes, token, 60s}));
  }

  TestServer server;
};
RUN_OVER_BOTH_PROTOCOLS(Access);

TEST_P(Access, TheFirstSignInCreatesThePlayerAndOnlyThenUsesTheName) {
  EXPECT_EQ(refusal(sign_in(R"({"deviceSecret": "0123456789abcdef", "existingOnly": true})")),
            "CODE_NOT_FOUND UNKNOWN_DEVICE deviceSecret");
  const auto first =
      ok(sign_in(R"({"deviceSecret": "0123456789abcdef", "displayName": "<b>Zoë</b>"})"));
  server.restart();
  const auto again = ok(sign_in(
      R"({"deviceSecret": "0123456789abcdef", "displayName": "Other", "existingOnly": true})"));
  EXPECT_TRUE(first.created());
  EXPECT_FALSE(again.created());
  EXPECT_EQ(again.player().display_name(), "<b>Zoë</b>");
  EXPECT_SAME(again.player(), first.player());
  EXPECT_EQ(call("PlayerService/GetPlayer", first.token()), "ok");
  EXPECT_THAT(ok(sign_in(R"({"deviceSecret": "another 16 chars"})")).player().display_name(),
              testing::StartsWith("Player "));
}

TEST_P(Access, SixteenParallelFirstSignInsMakeOnePlayer) {
  const auto sessions =
      all_at_once(16, [&](int) { return ok(sign_in(R"({"deviceSecret": "0123456789abcdef"})")); });
  EXPECT_EQ(std::ranges::count(sessions, true, &v1::SignInResponse::created), 1);
  for (const auto& session : sessions) EXPECT_SAME(session.player(), sessions[0].player());
}

TEST_P(Access, TheSecretIsNotStored) {
  ok(sign_in(R"({"deviceSecret": "a-secret-to-look-for", "displayName": "a-name-to-look-for"})"));
  server.restart();
  const std::string stored = contents_of(database_file(server));
  EXPECT_NE(stored.find("a-name-to-look-for"), std::string::npos);
  EXPECT_EQ(stored.find("a-secret-to-look-for"), std::string::npos);
}

TEST_P(Access, NamesAndSecretsHaveLimitsInCharacters) {
  Client client = server.player(GetParam());
  std::string longest;
  for (int i = 0; i < 32; ++i) longest += "🐦";
  EXPECT_EQ(ok(client.update_player(longest)).display_name(), longest);
  for (const std::string& name : std::vector<std::string>{"",
                                                          longest + "x",
                                                          "a\nb",
                                                          {'a', 0},
                                                          "a\u0085",
                                                          "a\xE2\x80\xAE",
                                                          "a\xE2\x81\xA6",
                                                          " \u200b",
                                                          "\u3164\u2800\ufe0f"}) {
    EXPECT_EQ(refusal(client.update_player(name)), invalid("displayName")) << name;
  }
  EXPECT_EQ(ok(client.get_player()).display_name(), longest);
  EXPECT_EQ(refusal(client.sign_in(std::string(15, 'x'))), invalid("deviceSecret"));
  EXPECT_EQ(refusal(client.sign_in(std::string(129, 'x'))), invalid("deviceSecret"));
  EXPECT_EQ(refusal(client.sign_in(std::string(128, 'x'), "\t")), invalid("displayName"));
}

TEST_P(Access, ATokenHoldsOnlyAsSignedHereAndUntilItExpires) {
  constexpr const char* kMethod = "PlayerService/GetPlayer";
  constexpr const char* kInvalid = "CODE_UNAUTHENTICATED TOKEN_INVALID";
  const std::string token = server.token();
  for (std::size_t i = 0; i < token.size(); ++i) {
    std::string forged = token;
    forged[i] = forged[i] == 'A' ? 'B' : 'A';
    ASSERT_EQ(call(kMethod, forged), kInvalid) << i;
  }
  for (const std::string& other :
       {token.substr(0, 48), token + "A", TestServer().token(), server.admin_token()}) {
    EXPECT_EQ(call(kMethod, other), kInvalid);
  }
  server.clock().advance(24h - 1ms);
  EXPECT_EQ(call(kMethod, token), "ok");
  server.clock().advance(1ms);
  EXPECT_EQ(call(kMethod, token), "CODE_UNAUTHENTICATED TOKEN_EXPIRED");
}

TEST_P(Access, EveryMethodIsServedAndOnlyTheListedOnesAreOpen) {
  const std::set<std::string> open{
      "PlayerService/SignIn",           "LevelService/GetLevel",
      "LevelService/FindLevels",        "LevelService/ListGames",
      "LevelService/CheckMove",         "LeaderboardService/ListBoards",
      "LeaderboardService/ListEntries", "LeaderboardService/GetReplay",
      "LeaderboardService/ExportBoard", "LevelService/ListPlaylists",
      "LevelService/DrawLevel"};
  const std::string foreign = TestServer().token();
  for (const auto* descriptor : every_method()) {
    const std::string method = descriptor->service()->name() + "/" + descriptor->name();
    SCOPED_TRACE(method);
    const auto with = [&](const std::string& token) {
      return refusal(server.raw_reply(GetParam(), *descriptor, "", token));
    };
    // Only these have no field that they need.
    const std::string if_open = method.ends_with("ListBoards") || method.ends_with("ListGames") ||
                                        method.ends_with("ListPlaylists")
                                    ? "ok"
                                    : invalid("");
    EXPECT_THAT(with(""),
                testing::StartsWith(open.contains(method) ? if_open
                                                          : "CODE_UNAUTHENTICATED TOKEN_MISSING"));
    if (open.contains(method)) continue;
    EXPECT_EQ(with(server.admin_token() + "0"), "CODE_UNAUTHENTICATED TOKEN_INVALID");
    EXPECT_EQ(with(foreign), "CODE_UNAUTHENTICATED TOKEN_INVALID");
    if (method.starts_with("AdminService/"))
      EXPECT_EQ(with(server.token()), "CODE_PERMISSION_DENIED ADMIN_ONLY");
  }
  EXPECT_THAT(call("PlayService/Cheat", ""), testing::StartsWith("CODE_UNIMPLEMENTED"));
}

TEST_P(Access, MalformedAndOversizedRequestsAreNamed) {
  constexpr const char* kMalformed = "CODE_INVALID_ARGUMENT MALFORMED_REQUEST";
  EXPECT_EQ(send("PlayerService/SignIn", "\x0a\x7f"), kMalformed);
  EXPECT_EQ(send("PlayerService/SignIn", "\x0a\x01\xff"), kMalformed);
  EXPECT_EQ(send("PlayerService/SignIn", "\x78\x01"), kMalformed);
  v1::GetLevelRequest request;
  request.set_id(std::string(65'532, 'x'));
  ASSERT_EQ(request.ByteSizeLong(), 64 * 1'024);
  EXPECT_EQ(send("LevelService/GetLevel", request.SerializeAsString()),
            "CODE_NOT_FOUND NOT_FOUND id");
  *request.mutable_id() += "x";
  EXPECT_EQ(send("LevelService/GetLevel", request.SerializeAsString()),
            "CODE_RESOURCE_EXHAUSTED REQUEST_TOO_LARGE");

  const std::string large(std::size_t{16} << 20, '\xff');
  EXPECT_EQ(send("AdminService/ImportLevels", large), "CODE_UNAUTHENTICATED TOKEN_MISSING");
  EXPECT_EQ(send("AdminService/ImportLevels", large, server.admin_token()), kMalformed);
  EXPECT_EQ(send("AdminService/ImportLevels", large + "x", server.admin_token()),
            "CODE_RESOURCE_EXHAUSTED REQUEST_TOO_LARGE");
  EXPECT_THAT(send("PlayerService/GetPlayer", "", std::string(9'000, 'x')),
              testing::StartsWith("CODE_RESOURCE_EXHAUSTED"));
}

TEST_P(Access, APlayerGetsABurstOf100AndThen20CallsASecond) {
  TestServer limited([](cli::ServerOptions& options) { options.service.rate_limit = true; });
  Client client = limited.player(GetParam());
  const auto allowed = [&] {
    int calls = 0;
    while (calls < 999 && client.get_player()) ++calls;
    return calls;
  };
  EXPECT_EQ(allowed(), 100);
  EXPECT_EQ(refusal(client.get_player()), "CODE_RESOURCE_EXHAUSTED RATE_LIMITED");
  EXPECT_EQ(client.get_player().error().retry_delay, 50ms);
  EXPECT_TRUE(limited.player(GetParam(), "second").get_player());
  limited.clock().advance(1s);
  EXPECT_EQ(allowed(), 20);
  limited.clock().step(-1h);
  EXPECT_EQ(client.get_player().error().retry_delay, 50ms);
}

TEST_P(Access, SignUpsAndOpenCallsAreCountedByAddressAcrossProtocols) {
  const TestServer limited([](cli::ServerOptions& options) {
    options.service.rate_limit = true;
    options.service.sign_up_rate = {1, 2};
    options.service.address_rate = {1, 4};
  });
  Client client = limited.player(Protocol::kGrpc, "first");
  client = limited.player(Protocol::kHttp, "second");
  client = ok(Client::connect(limited.url(GetParam()), {.max_attempts = 1}));
  EXPECT_THAT(client.sign_in(secret_of("third")).error().message,
              testing::HasSubstr("new players"));
  EXPECT_TRUE(client.sign_in(secret_of("first")));
  EXPECT_THAT(client.get_level("any").error().message, testing::HasSubstr("calls without a token"));
}

}  // namespace
}  // namespace stonecutter::test
