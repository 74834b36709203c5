#include <future>
#include <iostream>

#include "proof/crowd.h"
#include "proof/faulty_disk.h"
#include "proof/scale.h"
#include "support/raw_http.h"
#include "support/test_server.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

using Fault = FaultyDisk::Fault;
using testing::IsEmpty;

class Disk : public testing::Test {
 protected:
  // HTTP alone, so that these can run under ThreadSanitizer.
  [[nodiscard]] const std::string& url() const { return server.url(Protocol::kHttp); }

  int cut_power(Crowd& crowd, levels::Random random, double chance) {
    const int lost = FaultyDisk::cut_power(random, chance);
    server.restart(FaultyDisk::restore_power);
    crowd.point_at({url()});
    return lost;
  }

  static constexpr Crowd::Size kSize{.players = 8, .players_of_program = 4};

  FaultyDisk disk;
  TempFolder programs;
  TestServer server{[this](cli::ServerOptions& options) {
    options.programs = {{Crowd::program(programs)},
                        {.judge_milliseconds = Crowd::kJudgeMilliseconds}};
  }};
};

TEST_F(Disk, PowerCutsLoseNoAcknowledgedMove) {
  Crowd crowd({url()}, server.admin_token(), kSize, 1);
  levels::Random random(1);
  const int cuts = scaled(8, 200);
  int lost = 0;
  for (int cut = 0; cut < cuts; ++cut) {
    crowd.wait_for_more(1 + static_cast<int>(random.below(300)));
    // From none of the last commit to all of it, by way of torn pages.
    lost += cut_power(crowd, levels::Random(random.bits()),
                      std::array{0.0, 0.5, 0.98, 1.0}[random.below(4)]);
  }
  crowd.stop();
  EXPECT_GT(lost, 0);
  EXPECT_THAT(crowd.audit(url()), IsEmpty());
  std::cout << cuts << " power cuts, " << lost << " sectors lost: " << crowd.summary() << '\n';
}

TEST_F(Disk, TheAuditNoticesADiskThatOnlyPretendsToSync) {
  Crowd crowd({url()}, server.admin_token(), kSize, 2);
  crowd.wait_for_more(50);
  FaultyDisk::set(Fault::kFalseSyncs);
  crowd.wait_for_more(50);
  cut_power(crowd, levels::Random(2), 0);
  crowd.stop();
  EXPECT_THAT(crowd.audit(url()), testing::Contains(testing::HasSubstr("was told of")));
}

TEST_F(Disk, CountsOfPlaysThatCouldNotBeSavedAreKept) {
  server.stock(v1::GAME_BIRDS, 1);
  ok(server.player(Protocol::kHttp).submit_move(v1::GAME_BIRDS, 1, miss(v1::GAME_BIRDS)));
  FaultyDisk::set(Fault::kWriteErrors);
  // Nothing else is waiting to be written.
  wait_until([&] { return !is_ready(url()); });
  FaultyDisk::set(Fault::kNone);
  wait_until([&] { return is_ready(url()); });
  server.restart();
  const auto stats = ok(server.admin<v1::GetCatalogueStatsResponse>(
      "GetCatalogueStats", v1::GetCatalogueStatsRequest()));
  std::int64_t tries = 0;
  for (const v1::BandStock& band : stats.games(0).bands()) tries += band.tries();
  EXPECT_EQ(tries, 1);
}

TEST_F(Disk, AFailingDiskIsReportedAndRecoveredFromWithoutARestart) {
  Crowd crowd({url()}, server.admin_token(), kSize, 3);
  Client client = server.player(Protocol::kHttp);
  const int rounds = scaled(1, 25);
  for (int round = 0; round < rounds; ++round) {
    for (const Fault fault :
         {Fault::kFull, Fault::kWriteErrors, Fault::kSyncErrors, Fault::kReadErrors}) {
      crowd.wait_for_more(100);
      FaultyDisk::set(fault);
      // A page that is cached needs no reading.
      if (fault == Fault::kReadErrors) wait_until([&] { return !client.update_player("Ada"); });
      if (fault != Fault::kReadErrors) {
        const auto refused =
            client.update_player(std::to_string(round) + std::to_string(static_cast<int>(fault)));
        ASSERT_EQ(refusal(refused), "CODE_UNAVAILABLE STORE_UNAVAILABLE");
        EXPECT_GT(refused.error().retry_delay.count(), 0);
      }
      FaultyDisk::set(Fault::kNone);
    }
  }
  crowd.wait_for_more(100);
  crowd.stop();
  EXPECT_THAT(crowd.audit(url()), IsEmpty());
  // It then has only what reached the disk.
  server.restart(FaultyDisk::restore_power);
  EXPECT_THAT(crowd.audit(url()), IsEmpty());
  std::cout << 4 * rounds << " disk faults: " << crowd.summary() << '\n';
}

TEST_F(Disk, AFullDiskTurnsReadinessOffUntilTheServerFindsRoomByItself) {
  Client client = server.player(Protocol::kHttp);
  FaultyDisk::set(Fault::kFull);
  EXPECT_FALSE(client.update_player("Ada"));
  EXPECT_FALSE(is_ready(url()));
  EXPECT_EQ(ok(client.get_player()).display_name(), "first");
  FaultyDisk::set(Fault::kNone);
  wait_until([&] { return is_ready(url()); });
}

TEST_F(Disk, BehindAStalledDiskWritesAreRefusedRatherThanQueued) {
  const std::string token = server.token();
  const auto rename = [&] {
    return refusal(server.channel(Protocol::kHttp)
                       .call<v1::UpdatePlayerResponse>(
                           "PlayerService/UpdatePlayer",
                           parse<v1::UpdatePlayerRequest>(R"({"displayName": "Ada"})"), token));
  };
  FaultyDisk::set(Fault::kStalled);
  std::vector<std::future<std::string>> calls;
  while (calls.size() < 500 && (calls.empty() || calls.back().wait_for(std::chrono::milliseconds(
                                                     100)) != std::future_status::ready))
    calls.push_back(std::async(std::launch::async, rename));
  EXPECT_EQ(refusal(server.player(Protocol::kHttp).get_player()), "ok");
  FaultyDisk::set(Fault::kNone);
  EXPECT_EQ(calls.front().get(), "ok");
  EXPECT_EQ(calls.back().get(), "CODE_UNAVAILABLE OVERLOADED");
  calls.clear();
  EXPECT_EQ(rename(), "ok");
}

}  // namespace
}  // namespace stonecutter::test
