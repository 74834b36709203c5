#include "net/callers.h"
#include "support/certificates.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;

class KeyFiles : public testing::Test {
 protected:
  // Each start is on the same data.
  TestServer& start(const std::vector<std::string>& token_keys,
                    const std::vector<std::string>& signing_keys = {}) {
    return server.emplace([&](cli::ServerOptions& options) {
      options.data_dir = folder / "data";
      options.token_key_files = token_keys;
      options.signing_key_files = signing_keys;
    });
  }

  std::string outcome_of(const std::string& token) {
    return call_oddly(server->url(Protocol::kHttp), {"/stonecutter.v1.PlayerService/GetPlayer",
                                                     {{"authorization", "Bearer " + token}}})
        .outcome;
  }

  std::string published() {
    return body_of(fetch(server->url(Protocol::kHttp), "/.well-known/jwks.json"));
  }

  TempFolder folder;
  std::optional<TestServer> server;
};

TEST_F(KeyFiles, ATokenKeyStandsInForTheStoresAndAnOlderOneStillChecks) {
  const std::string older = folder.write("older", std::string(32, 'a') + "\n");
  const std::string newer = folder.write("newer", std::string(32, 'b'));
  const std::string by_store = start({}).token();
  const std::string by_older = start({older}).token();
  EXPECT_EQ(outcome_of(by_store), "TOKEN_INVALID");
  const std::string by_newer = start({newer, older}).token();
  EXPECT_EQ(outcome_of(by_older), "ok");
  start({newer});
  EXPECT_EQ(outcome_of(by_newer), "ok");
  EXPECT_EQ(outcome_of(by_older), "TOKEN_INVALID");
  start({});
  EXPECT_EQ(outcome_of(by_store), "ok");
  EXPECT_EQ(outcome_of(by_newer), "TOKEN_INVALID");
}

TEST_F(KeyFiles, SigningKeysAreTheOnlyOnesPublishedAndTheFirstSigns) {
  const std::string older = folder.write("older", make_rsa_key(2'048));
  const std::string newer = folder.write("newer", make_rsa_key(2'048));
  const auto receipt = [&] {
    return ok(server->player(Protocol::kHttp)
                  .list_runs(parse<v1::ListRunsRequest>(R"({"game": 1})")))
        .runs(0)
        .receipt();
  };
  start({}).stock(v1::GAME_BIRDS, 1);
  Client player = server->player(Protocol::kHttp);
  const v1::Level level = ok(player.get_current_level(v1::GAME_BIRDS)).level();
  ok(player.submit_move(v1::GAME_BIRDS, 1, server->win(level)));

  start({}, {newer});
  const std::string newer_alone = published();
  const std::string by_newer = receipt();
  start({}, {older});
  const std::string older_alone = published();
  EXPECT_NE(receipt(), by_newer);
  start({}, {newer, older});
  EXPECT_EQ(receipt(), by_newer);
  EXPECT_EQ(published(), older_alone.substr(0, older_alone.size() - 2) + "," +
                             newer_alone.substr(newer_alone.find('[') + 1));
  EXPECT_EQ(refusal(server->admin<v1::RotateKeysResponse>("RotateKeys", v1::RotateKeysRequest())),
            "CODE_FAILED_PRECONDITION KEYS_IN_FILES");
}

TEST_F(KeyFiles, AWeakOrWrongOneStopsTheStartBeforeTheDataIsTouched) {
  const auto says = [](const char* why) {
    return testing::ThrowsMessage<std::runtime_error>(HasSubstr(why));
  };
  for (const std::string& key : {std::string("short"), std::string(31, 'a')})
    EXPECT_THAT([&] { start({folder.write("short", key)}); }, says("32 to 4096"));
  for (const std::string& file : {folder.write("weak", make_rsa_key(1'024)),
                                  make_certificates(folder).key, folder.write("text", "a key")})
    EXPECT_THAT([&] { start({}, {file}); }, says("PEM RSA private key"));
  EXPECT_FALSE(std::filesystem::exists(folder / "data"));
}

}  // namespace
}  // namespace stonecutter::test
