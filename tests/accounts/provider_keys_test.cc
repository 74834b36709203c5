#include "accounts/studio_server.h"
#include "net/client/https_get.h"
#include "support/metric.h"
#include "support/threads.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr const char* kRefusedIdentity = "CODE_UNAUTHENTICATED IDENTITY_INVALID identityToken";

TestServer server_trusting(const service::KeySource& keys) {
  return TestServer([&](cli::ServerOptions& options) {
    options.service.identity_provider = {keys, "studio", {"game"}};
  });
}

std::string sign_in_under(const TestServer& server, int key) {
  return refusal(sign_in_with(server, identity_token("amy", "{}", key)));
}

bool is_alerting() { return metric("stonecutter_identity_keys_failing") == 1; }

TEST(ProviderKeys, AFileIsReadAgainAndABadOneLeavesTheLastKeys) {
  const TempFolder folder;
  TestServer server = server_trusting(cli::keys_in_file(folder.write("keys", jwks_of({0, 1}))));
  EXPECT_EQ(sign_in_under(server, 0), "ok");
  folder.write("keys", "\xEF\xBB\xBF" + jwks_of({1, 2}) + "\r\n");
  EXPECT_EQ(sign_in_under(server, 2), "ok");
  EXPECT_EQ(sign_in_under(server, 0), kRefusedIdentity);

  folder.write("keys", R"({"keys": [{"kty")");
  server.clock().advance(1s);
  wait_until(is_alerting);
  EXPECT_EQ(sign_in_under(server, 1), "ok");
  // No token names a new key, so only time can show that one is withdrawn.
  folder.write("keys", jwks_of({2}));
  wait_until([&] {
    server.clock().advance(1s);
    return !is_alerting();
  });
  EXPECT_EQ(sign_in_under(server, 1), kRefusedIdentity);
}

TEST(ProviderKeys, AUrlIsCachedAsItSaysAndAnUnknownKeyFetchesItAtABoundedRate) {
  const KeyServer provider;
  const KeyServer::Headers an_hour{{"Cache-Control", "public, max-age=3600"}};
  provider.answer(jwks_of({0}), an_hour);
  TestServer server = server_trusting(cli::keys_at_url(provider.url(), provider.authority()));
  EXPECT_EQ(sign_in_under(server, 0), "ok");
  server.clock().advance(59min);
  EXPECT_EQ(sign_in_under(server, 0), "ok");
  EXPECT_EQ(provider.requests(), 1);

  provider.answer(jwks_of({0, 1}), an_hour);
  EXPECT_THAT(all_at_once(8, [&](int) { return sign_in_under(server, 1); }), testing::Each("ok"));
  for (int i = 0; i < 20; ++i) EXPECT_EQ(sign_in_under(server, 2), kRefusedIdentity);
  EXPECT_EQ(provider.requests(), 2);
  server.clock().advance(5s);
  for (int i = 0; i < 20; ++i) EXPECT_EQ(sign_in_under(server, 2), kRefusedIdentity);
  EXPECT_EQ(provider.requests(), 3);

  provider.answer("", an_hour, 503);
  server.clock().advance(1h);
  wait_until(is_alerting);
  EXPECT_EQ(sign_in_under(server, 0), "ok");
  provider.answer(jwks_of({1}), an_hour);
  server.clock().advance(1min);
  wait_until([] { return !is_alerting(); });
  EXPECT_EQ(sign_in_under(server, 0), kRefusedIdentity);
  EXPECT_EQ(sign_in_under(server, 1), "ok");
}

TEST(ProviderKeys, AProviderThatIsDownHoldsUpNeitherTheStartNorGuestsNorTheEnd) {
  const KeyServer provider;
  provider.answer("<html>", KeyServer::Headers::object());
  TestServer server = server_trusting(cli::keys_at_url(provider.url(), provider.authority()));
  EXPECT_EQ(sign_in_under(server, 0), "CODE_UNAVAILABLE IDENTITY_UNAVAILABLE");
  provider.answer(jwks_of({0}));
  server.clock().advance(5s);
  EXPECT_EQ(sign_in_under(server, 0), "ok");

  const int before = provider.requests();
  provider.answer("", KeyServer::Headers::object(), 0);
  server.clock().advance(10min);
  wait_until([&] { return provider.requests() > before; });
  EXPECT_EQ(sign_in_under(server, 0), "ok");
  EXPECT_TRUE(server.player(Protocol::kHttp).get_player());
}

TEST(ProviderKeys, HeadersSayForHowLongWithinLimits) {
  const KeyServer provider;
  const service::KeySource source = cli::keys_at_url(provider.url(), provider.authority());
  const std::string noon = "Fri, 15 Jan 2027 12:00:00 GMT";
  const std::string one = "Fri, 15 Jan 2027 13:00:00 GMT";
  using Headers = KeyServer::Headers;
  for (const auto& [headers, expected] : std::vector<std::pair<Headers, std::chrono::seconds>>{
           {Headers::object(), 10min},
           {{{"Cache-Control", "public,MAX-AGE=\"15\", stale-if-error=86400"}}, 15s},
           {{{"Cache-Control", Headers::array({"public", "s-maxage=5", "max-age=600"})},
             {"Age", "100"}},
            500s},
           {{{"Cache-Control", "max-age=60"}, {"Date", noon}, {"Expires", one}}, 60s},
           {{{"Date", noon}, {"Expires", one}}, 1h},
           {{{"Expires", "0"}}, 1min},
           {{{"Cache-Control", "max-age=600, no-store"}}, 1min},
           {{{"Cache-Control", "max-age=2592000"}}, 24h}}) {
    provider.answer("", headers);
    EXPECT_EQ(source.read({}).fresh_for.count(), expected.count()) << headers;
  }
}

TEST(ProviderKeys, OnlyTheHostsOwnCertificateAndHttpsWillDo) {
  const KeyServer provider;
  const KeyServer misnamed("DNS:elsewhere.invalid");
  const auto fails_with = [](const std::string& url, const std::string& authority,
                             const char* why) {
    EXPECT_THAT([&] { net::https_get(url, authority, {}); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr(why)));
  };
  fails_with(provider.url(), "", "certificate");
  fails_with(provider.url(), misnamed.authority(), "SSL");
  fails_with(misnamed.url(), misnamed.authority(), "subject name");
  EXPECT_EQ(provider.requests() + misnamed.requests(), 0);
  provider.answer("", {{"Location", "http" + misnamed.url().substr(5)}}, 302);
  fails_with(provider.url(), provider.authority(), "not supported or disabled");
  provider.answer("", {{"Location", "/again"}}, 302);
  fails_with(provider.url(), provider.authority(), "redirects");
  provider.answer(std::string((1 << 20) + 1, ' '));
  fails_with(provider.url(), provider.authority(), "larger than 1 MiB");
}

TEST(IdentityClaims, AreRequiredAndForbiddenByValue) {
  const TempFolder folder;
  const TestServer server([&](cli::ServerOptions& options) {
    options.service.identity_provider = {
        .keys = cli::keys_in_file(folder.write("keys", jwks_of({0}))),
        .issuer = "studio",
        .audiences = {"game"},
        .required = {{"verified", "true"},
                     {"https://studio.example/app.tier", "gold"},
                     {"https://studio.example/app.tier", "silver"}},
        .forbidden = {{"roles", "staff"}}};
  });
  const auto with = [&](const std::string& tier, const std::string& more) {
    return refusal(
        sign_in_with(server, identity_token("amy", R"({"https://studio.example/app": {"tier": ")" +
                                                       tier + "\"}" + more + "}")));
  };
  EXPECT_EQ(with("gold", R"(, "verified": true)"), "ok");
  EXPECT_EQ(with("silver", R"(, "verified": "true", "roles": ["player"])"), "ok");
  EXPECT_EQ(with("lead", R"(, "verified": true)"), kRefusedIdentity);
  EXPECT_EQ(with("gold", ""), kRefusedIdentity);
  EXPECT_EQ(with("gold", R"(, "verified": false)"), kRefusedIdentity);
  EXPECT_EQ(with("gold", R"(, "verified": true, "roles": ["player", "staff"])"), kRefusedIdentity);
}

}  // namespace
}  // namespace stonecutter::test
