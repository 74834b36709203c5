#include <regex>

#include "support/issuer.h"
#include "support/messages.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;

const Words& quick_start() {
  static const Words flags{"--generator", "off", "--rate-limit", "off"};
  return flags;
}

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Result<v1::SignInResponse> sign_in_at(const Serving& server, const std::string& token) {
  v1::SignInRequest request;
  request.set_identity_token(token);
  return ok(Client::connect(server.http, {.max_attempts = 1})).sign_in(request);
}

// What the manual's table gives for the provider, with our own keys in place of theirs.
Words settings_of(const std::string& provider, const KeyServer& keys) {
  const std::string manual = contents_of("docs/accounts.md");
  const std::size_t start = manual.find("\n| " + provider + " |") + 1;
  const std::string row = manual.substr(start, manual.find('\n', start) - start);
  Words flags{"--identity-jwks", keys.url()};
  const std::regex setting("`(--identity-[a-z-]+) ([^`]+)`");
  for (auto found = std::sregex_iterator(row.begin(), row.end(), setting);
       found != std::sregex_iterator(); ++found)
    flags.insert(flags.end(), {found->str(1), found->str(2)});
  return flags;
}

TEST(Providers, TheManualsSettingsTakeTokensOfEachOnesShape) {
  struct Shapes {
    std::string provider;
    Words taken;  // All of one player.
    std::string refused;
  };
  const std::string firebase =
      R"({"iss": "https://securetoken.google.com/PROJECT_ID", "aud": "PROJECT_ID", "auth_time": 1, "firebase": {"identities": {}, "sign_in_provider": )";
  const std::string cognito =
      R"({"iss": "https://cognito-idp.REGION.amazonaws.com/POOL_ID", "aud": "CLIENT_ID", "cognito:username": "amy", "token_use": )";
  const std::string unity =
      R"({"iss": "https://player-auth.services.api.unity.com", "aud": ["idd:1", "envName:production", "envId:2", "upid:PROJECT_ID"], "nbf": 1, "sign_in_provider": )";
  const KeyServer keys;
  for (
      const auto& [provider, taken, refused] : std::vector<Shapes>{
          {"Google",
           {R"({"iss": "https://accounts.google.com", "aud": "CLIENT_ID", "azp": "another", "email_verified": true})",
            R"({"iss": "accounts.google.com", "aud": "CLIENT_ID"})"},
           R"({"iss": "accounts.google.com", "aud": "another", "azp": "CLIENT_ID"})"},
          {"Apple",
           {R"({"iss": "https://appleid.apple.com", "aud": "BUNDLE_ID", "email_verified": "true"})",
            R"({"iss": "https://appleid.apple.com", "aud": "SERVICES_ID", "nonce": "1"})"},
           R"({"iss": "https://appleid.apple.com", "aud": "another"})"},
          {"Firebase", {firebase + R"("password"}})"}, firebase + R"("anonymous"}})"},
          {"Auth0",
           {R"({"iss": "https://DOMAIN/", "aud": "CLIENT_ID"})",
            R"({"iss": "https://DOMAIN/", "aud": ["CLIENT_ID", "https://DOMAIN/userinfo"]})"},
           R"({"iss": "https://DOMAIN", "aud": "CLIENT_ID"})"},
          {"Cognito", {cognito + R"("id"})"}, cognito + R"("access"})"},
          {"Unity", {unity + R"("unity"})"}, unity + R"("anonymous"})"}}) {
    SCOPED_TRACE(provider);
    const TempFolder folder;
    const Serving server(folder / "data", joined(quick_start(), settings_of(provider, keys)),
                         {"SSL_CERT_FILE=" + keys.authority()});
    for (const std::string& claims : taken)
      EXPECT_EQ(ok(sign_in_at(server, identity_token("001|amy", claims))).created(),
                claims == taken.front());
    EXPECT_EQ(refusal(sign_in_at(server, identity_token("001|amy", refused))),
              "CODE_UNAUTHENTICATED IDENTITY_INVALID identityToken");
  }
}

TEST(Providers, AWrongSettingStopsTheStartAndSaysWhy) {
  const TempFolder folder;
  const Words others{"--identity-issuer", "studio", "--identity-audience", "game"};
  for (const auto& [flags, why] : std::vector<std::pair<Words, std::string>>{
           {joined({"--identity-jwks", "http://127.0.0.1:1/keys"}, others),
            "must be a file or an https:// URL"},
           {joined({"--identity-jwks", folder.write("keys", "{}")}, others), "is not a JWKS"},
           {joined({"--identity-jwks", "https://127.0.0.1:1/", "--identity-ca-file",
                    folder / "absent"},
                   others),
            "absent"},
           {{"--identity-forbid-claim", "anonymous"}, "must be CLAIM=VALUE"},
           {{"--identity-issuer-alias", "studio"}, "needs all of"},
           {{"--blocked-names", folder.write("names", "rat\r\n*\r\n")}, "names:2: "}}) {
    const Exit exit = stonecutter(joined({"serve", "--data-dir", folder / "data"}, flags));
    EXPECT_NE(exit.status, 0);
    EXPECT_THAT(exit.err, HasSubstr(why));
  }
}

TEST(AccountCommands, ADeskHelpsAWinnerAndAWarehouseFollowsThroughARestart) {
  const TempFolder folder;
  // As Notepad saves it, in UTF-16.
  const Words flags = joined(
      quick_start(), {"--identity-jwks", folder.write("keys", jwks_of({0})), "--identity-issuer",
                      "studio", "--identity-audience", "game", "--blocked-names",
                      folder.write("names", {"\xFF\xFEr\0a\0t\0\r\0\n\0", 12})});
  std::optional<Serving> server(std::in_place, folder / "data", flags);
  const std::string url = server->http;
  const auto as = [&](const std::string& token_file, const Words& arguments) {
    return joined(arguments, {"--server", url, "--admin-token-file", folder / token_file});
  };
  const auto command = [&](const Words& arguments) {
    return stonecutter(as("data/admin.token", arguments));
  };
  const auto desk = [&](const Words& arguments) { return stonecutter(as("desk", arguments)); };
  const std::string level =
      stonecutter({"level", "generate", "--game", "birds", "--count", "1", "--seed", "1"}).out;
  ASSERT_EQ(command({"catalogue", "import", folder.write("level", level)}).status, 0);
  const v1::Move winning = parse<v1::Level>(level).solution();

  Client client = ok(Client::connect(url));
  v1::SignInRequest request;
  request.set_identity_token(identity_token("customer 7"));
  const std::string player = ok(client.sign_in(request)).player().id();
  EXPECT_EQ(refusal(client.update_player("RAT")), invalid("displayName"));
  ok(client.submit_move(v1::GAME_BIRDS, 1, winning));
  Client guest = ok(Client::connect(url));
  ok(guest.sign_in("the secret of a guest"));
  ok(guest.submit_move(v1::GAME_BIRDS, 1, winning));

  folder.write("desk", command({"admin-token", "create", "desk", "--role", "support"}).out);
  EXPECT_THAT(command({"admin-token", "list"}).out, HasSubstr("ADMIN_ROLE_SUPPORT"));
  EXPECT_THAT(desk({"player", "find", "customer 7"}).out, HasSubstr(player));
  EXPECT_THAT(desk({"player", "show", player}).out, HasSubstr(R"("board":"birds.weekly.)"));
  EXPECT_THAT(desk({"player", "link-code", player, "--reason", "ticket 12"}).out,
              HasSubstr("linkCode"));
  EXPECT_THAT(desk({"player", "unlink", player, "1"}).err,
              HasSubstr("is not one of this player's devices"));
  EXPECT_EQ(lines_of(desk({"board", "results", "birds.all-time"}).out).size(), 2);
  EXPECT_THAT(lines_of(desk({"board", "results", "birds.all-time", "--top", "1"}).out),
              testing::ElementsAre(HasSubstr(R"("subject":"customer 7","flagged":false)")));
  EXPECT_THAT(desk({"board", "results", "birds.all-time", "--wait"}).err, HasSubstr("never does"));
  EXPECT_EQ(desk({"board", "results", "birds.daily.2026-01-01", "--wait"}).status, 0);
  EXPECT_THAT(desk({"moves", "export"}).err, HasSubstr("needs a full admin token"));
  EXPECT_EQ(command({"admin-token", "revoke", "desk"}).status, 0);
  EXPECT_EQ(desk({"player", "find", "a"}).status, 1);

  const Words moves = lines_of(command({"moves", "export", "--after", ""}).out);
  ASSERT_EQ(moves.size(), 2);
  const Process follower(joined(
      {built("stonecutter")},
      as("data/admin.token",
         {"moves", "export", "--follow", "--after", parse<v1::ExportedMove>(moves[0]).cursor()})));
  EXPECT_THAT(follower.read_line(), HasSubstr(moves[1]));
  server.emplace(folder / "data", joined(flags, {"--http", url.substr(url.rfind('/') + 1)}));
  ok(client.submit_move(v1::GAME_BIRDS, 2, winning));
  EXPECT_EQ(parse<v1::ExportedMove>(follower.read_line()).turn(), 2);
  EXPECT_EQ(command({"moves", "export", "--after", "yesterday"}).status, 2);
  EXPECT_THAT(command({"moves", "export", "--after", "0000000000ff-00000000"}).err,
              HasSubstr("CURSOR_UNKNOWN: the cursor is not of this database"));
}

}  // namespace
}  // namespace stonecutter::test
