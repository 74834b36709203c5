#include <csignal>
#include <iostream>

#include "proof/crowd.h"
#include "proof/scale.h"
#include "support/programs.h"

namespace stonecutter::test {
namespace {

class ServerProcess : public testing::Test {
 protected:
  void start(const std::string& name = "data") {
    Words flags = program_flags;
    flags.insert(flags.end(), {"--generator", "off", "--rate-limit", "off"});
    server.emplace(folder / name, flags, Words{path_variable()});
  }
  [[nodiscard]] Words urls() const { return {server->http, server->grpc}; }
  [[nodiscard]] std::string admin_token() const {
    return lines_of(contents_of(folder / "data/admin.token")).at(0);
  }

  Exit back_up(const std::string& url, const std::string& file) const {
    return stonecutter(
        {"backup", file, "--server", url, "--admin-token-file", folder / "data/admin.token"});
  }
  Exit restore(const std::string& file, const std::string& name) const {
    return stonecutter({"restore", file, "--data-dir", folder / name});
  }

  TempFolder folder;
  Words program_flags = Crowd::program_flags(folder);
  std::optional<Serving> server;
};

TEST_F(ServerProcess, KillsUnderLoadLoseAndDoubleNoMove) {
  start();
  Crowd crowd(urls(), admin_token(), {12, scaled(0, 4), 4}, 4);
  levels::Random random(4);
  const int kills = scaled(6, 200);
  for (int kill = 0; kill < kills; ++kill) {
    crowd.wait_for_more(1 + static_cast<int>(random.below(400)));
    server->process.signal(SIGKILL);
    start();
    crowd.point_at(urls());
  }
  crowd.stop();
  EXPECT_THAT(crowd.audit(server->http), testing::IsEmpty());
  std::cout << kills << " kills: " << crowd.summary() << '\n';
}

TEST_F(ServerProcess, ABackupUnderLoadHoldsAllThatWasAcknowledgedAndTheKeys) {
  start();
  Crowd crowd(urls(), admin_token(), {8, 0, 4}, 5);
  crowd.wait_for_more(500);
  Client before = ok(Client::connect(server->http));
  const std::string token = ok(before.sign_in("a secret from before")).token();
  const auto acknowledged = crowd.moves_so_far();
  for (const std::string& url : urls()) ASSERT_EQ(back_up(url, folder / "copy").err, "");
  crowd.stop();
  EXPECT_EQ(std::filesystem::status(folder / "copy").permissions(), std::filesystem::perms(0600));
  EXPECT_FALSE(std::filesystem::exists(folder / "data/backup.part"));

  ASSERT_EQ(restore(folder / "copy", "restored").err, "");
  start("restored");
  EXPECT_THAT(crowd.audit(server->http, &acknowledged), testing::IsEmpty());
  EXPECT_EQ(refusal(Channel(ok(open_transport(server->http)))
                        .call<v1::GetPlayerResponse>("PlayerService/GetPlayer",
                                                     v1::GetPlayerRequest(), token)),
            "ok");
}

TEST_F(ServerProcess, RestoreRefusesABadBackupAndAFolderInUse) {
  start();
  ASSERT_EQ(back_up(server->http, folder / "copy").status, 0);
  const std::string whole = contents_of(folder / "copy");
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  const std::map<std::string, std::string> bad{{flipped, "does not match its checksum"},
                                               {whole.substr(0, whole.size() - 4'096), "cut short"},
                                               {"", "not a Stonecutter backup"}};
  for (const auto& [bytes, why] : bad) {
    const Exit exit = restore(folder.write("bad", bytes), "restored");
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.err, testing::HasSubstr(why));
    EXPECT_FALSE(std::filesystem::exists(folder / "restored/stonecutter.db"));
  }
  EXPECT_THAT(restore(folder / "copy", "data").err, testing::HasSubstr("locked by another server"));
  const std::string gone = server->http;
  server.reset();
  EXPECT_THAT(restore(folder / "copy", "data").err, testing::HasSubstr("holds a database already"));
  EXPECT_EQ(back_up(gone, folder / "copy").status, 1);
  EXPECT_TRUE(contents_of(folder / "copy") == whole);
}

}  // namespace
}  // namespace stonecutter::test
