#include "accounts/studio_server.h"
#include "evidence/crypto.h"
#include "support/database.h"
#include "support/threads.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;

constexpr const char* kIdentityInUse = "CODE_FAILED_PRECONDITION IDENTITY_IN_USE identityToken";

using Identity = StudioServer;
RUN_ON_BOTH_STORES(Identity);

TEST_P(Identity, AGuestKeepsEverythingByLinkingAndARefusedLinkChangesNothing) {
  const std::string guest = server.token("amy");
  const int score = ok(play(guest, winning)).progress().score();
  EXPECT_EQ(refusal(progress(guest, v1::MODE_DAILY)), "CODE_PERMISSION_DENIED IDENTITY_REQUIRED");
  const std::string other = known("taken").player().id();
  EXPECT_EQ(refusal(link(guest, "taken")), kIdentityInUse);
  EXPECT_EQ(summary(id_of(guest)).devices_size(), 1);
  EXPECT_EQ(ok(get_player(guest)).player().subject(), "");
  EXPECT_EQ(known("taken").player().id(), other);

  const v1::LinkIdentityResponse linked = ok(link(guest, "amy's"));
  EXPECT_EQ(std::tuple(linked.player().id(), linked.player().subject()),
            std::tuple(id_of(guest), "amy's"));
  EXPECT_EQ(refusal(progress(linked.token(), v1::MODE_DAILY)), "ok");
  EXPECT_SAME(ok(link(guest, "amy's")).player(), linked.player());
  EXPECT_EQ(refusal(link(guest, "another")),
            "CODE_FAILED_PRECONDITION ALREADY_LINKED identityToken");
  EXPECT_TRUE(known("another").created());
  EXPECT_EQ(ok(progress(known("amy's").token())).score(), score);
  ok(call<v1::SignOutEverywhereResponse, v1::SignOutEverywhereRequest>(
      "PlayerService/SignOutEverywhere", "{}", linked.token()));
  EXPECT_EQ(id_of(server.token("amy")), linked.player().id());

  std::vector<std::string> guests(8);
  for (int i = 0; std::string & token : guests)
    token = server.token("guest " + std::to_string(i++));
  const auto results = all_at_once(
      8, [&](int i) { return refusal(link(guests.at(static_cast<std::size_t>(i)), "wanted")); });
  EXPECT_EQ(std::ranges::count(results, "ok"), 1);
  EXPECT_EQ(std::ranges::count(results, kIdentityInUse), 7);

  // As 1.0.0 stored it.
  query("UPDATE players SET subject = NULL");
  EXPECT_EQ(summary(other).player().subject(), "");
  EXPECT_EQ(known("taken").player().subject(), "taken");
  EXPECT_EQ(summary(other).player().subject(), "taken");
}

TEST_P(Identity, LeavingAndComingBackGivesNoSecondRunThatDay) {
  const auto daily = [&](const std::string& token) { return ok(progress(token, v1::MODE_DAILY)); };
  const std::string looked = known("only looked").token();
  daily(looked);
  delete_player(looked);
  EXPECT_EQ(daily(known("only looked").token()).tries_left(), 5);

  std::string token = known("amy's").token();
  ok(play(token, miss(v1::GAME_BIRDS), v1::MODE_DAILY));
  delete_player(token);
  server.restart();
  // By signing in, by deleting again without a look, and by linking.
  token = known("amy's").token();
  EXPECT_EQ(daily(token).phase(), v1::PHASE_FINISHED);
  EXPECT_EQ(refusal(play(token, miss(v1::GAME_BIRDS), v1::MODE_DAILY)), kForbidden);
  EXPECT_EQ(refusal(play(token, winning)), "ok");
  delete_player(token);
  delete_player(known("amy's").token());
  EXPECT_EQ(query("SELECT count(*) FROM kept_runs WHERE player IS NULL"), "1");
  token = ok(link(server.token("guest"), "amy's")).token();
  EXPECT_EQ(daily(token).phase(), v1::PHASE_FINISHED);

  server.clock().advance(16h);
  EXPECT_EQ(daily(token).tries_left(), 5);
  wait_until([&] { return query("SELECT count(*) FROM kept_runs") == "0"; });
}

TEST_P(Identity, ABanFollowsTheIdentityUntilItIsLiftedOrAYearOld) {
  ban(known("cheat").player().id());
  delete_player(known("cheat").token());
  server.clock().advance(364 * 24h);
  const v1::SignInResponse back = known("cheat");
  EXPECT_TRUE(back.created() && back.player().banned());
  EXPECT_EQ(refusal(progress(back.token())), "CODE_PERMISSION_DENIED PLAYER_BANNED");
  const v1::AuditEvent event = summary(back.player().id()).audit_events().at(0);
  EXPECT_EQ(std::tuple(event.action(), event.actor()), std::tuple("BanPlayer", ""));

  ok(admin<v1::AdminServiceDeletePlayerResponse, v1::AdminServiceDeletePlayerRequest>(
      "DeletePlayer", about(back.player().id())));
  const v1::LinkIdentityResponse linked = ok(link(server.token("guest"), "cheat"));
  EXPECT_TRUE(linked.player().banned());
  ok(admin<v1::UnbanPlayerResponse, v1::UnbanPlayerRequest>("UnbanPlayer",
                                                            about(linked.player().id())));
  delete_player(linked.token());
  EXPECT_FALSE(known("cheat").player().banned());

  ban(known("cheat").player().id());
  delete_player(known("cheat").token());
  EXPECT_EQ(query("SELECT count(*) FROM kept_bans"), "1");
  server.clock().advance(365 * 24h);
  wait_until([&] { return query("SELECT count(*) FROM kept_bans") == "0"; });
  EXPECT_FALSE(known("cheat").player().banned());
}

TEST_P(Identity, UnlinkingEndsTokensAndShedsNothing) {
  const v1::LinkIdentityResponse linked = ok(link(server.token("amy"), "wrong account"));
  const std::string player = linked.player().id();
  ok(play(linked.token(), miss(v1::GAME_BIRDS), v1::MODE_DAILY));
  const auto devices = summary(player).devices();
  const auto unlink = [&](const std::string& device) {
    return refusal(admin<v1::UnlinkDeviceResponse, v1::UnlinkDeviceRequest>(
        "UnlinkDevice", about(player, R"(, "deviceId": ")" + device + "\"")));
  };
  const std::string identity =
      std::ranges::find(devices, v1::DEVICE_KIND_IDENTITY, &v1::Device::kind)->id();
  EXPECT_EQ(unlink(summary(known("zed's").player().id()).devices(0).id()),
            "CODE_NOT_FOUND NOT_FOUND deviceId");
  EXPECT_EQ(unlink(identity), "ok");
  EXPECT_EQ(unlink(identity), "CODE_NOT_FOUND NOT_FOUND deviceId");
  EXPECT_EQ(refusal(get_player(linked.token())), "CODE_UNAUTHENTICATED TOKEN_INVALID");
  EXPECT_EQ(summary(player).player().subject(), "");
  EXPECT_EQ(ok(progress(known("wrong account").token(), v1::MODE_DAILY)).phase(),
            v1::PHASE_FINISHED);
  EXPECT_EQ(ok(link(server.token("amy"), "right account")).player().id(), player);
}

using IdentityInFiles = StudioServer;
INSTANTIATE_TEST_SUITE_P(On, IdentityInFiles, testing::Values(StoreKind::kSqlite),
                         testing::PrintToStringParamName());

TEST_P(IdentityInFiles, WhatIsKeptHoldsNeitherTheSubjectNorAHashThatAnyoneCouldMake) {
  const std::string file = database_file(server);
  const v1::SignInResponse player = known("a subject to look for");
  ok(play(player.token(), miss(v1::GAME_BIRDS), v1::MODE_DAILY));
  ban(player.player().id());
  const auto plain_hash =
      read_database(server).value<std::string>("SELECT secret_hash FROM devices");
  // As in 1.0.0, whose accounts are found by it.
  EXPECT_EQ(plain_hash, evidence::sha256("stonecutter.identity:" + evidence::sha256("studio") +
                                         "a subject to look for"));
  server.restart();
  EXPECT_NE(contents_of(file).find("a subject to look for"), std::string::npos);
  delete_player(player.token());
  server.restart();
  EXPECT_EQ(query("SELECT count(*) FROM kept_bans JOIN kept_runs USING (identity)"), "1");
  EXPECT_EQ(contents_of(file).find("a subject to look for"), std::string::npos);
  EXPECT_EQ(contents_of(file).find(plain_hash), std::string::npos);
}

}  // namespace
}  // namespace stonecutter::test
