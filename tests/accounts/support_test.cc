#include <set>

#include "accounts/studio_server.h"
#include "support/exports.h"
#include "support/learner.h"
#include "support/services.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class Support : public StudioServer {
 protected:
  [[nodiscard]] Result<v1::CreateAdminTokenResponse> create_token(const std::string& name,
                                                                  const std::string& role) const {
    return admin<v1::CreateAdminTokenResponse, v1::CreateAdminTokenRequest>(
        "CreateAdminToken", R"({"name": ")" + name + R"(", "role": "ADMIN_ROLE_)" + role + "\"}");
  }
  [[nodiscard]] std::string revoke(const std::string& name) const {
    return refusal(admin<v1::RevokeAdminTokenResponse, v1::RevokeAdminTokenRequest>(
        "RevokeAdminToken", R"({"name": ")" + name + "\"}"));
  }

  // The names on every page, of two each.
  [[nodiscard]] Words found(const std::string& text) const {
    Words names;
    v1::FindPlayersRequest request;
    request.set_text(text);
    request.set_page_size(2);
    do {
      const auto page = ok(server.admin<v1::FindPlayersResponse>("FindPlayers", request));
      for (const v1::Player& player : page.players()) names.push_back(player.display_name());
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
    return names;
  }
};
RUN_ON_BOTH_STORES(Support);

TEST_P(Support, FindsPlayersByIdSubjectOrTheStartOfAName) {
  for (const char* name :
       {"Zoë", "ZOE", "zoe", "Zoey", "Zoltán", "100%", "1000", "a_b", "axb", "山田"})
    ok(get_player(server.token(name)));
  const std::string amy = ok(link(server.token("amy"), "auth0|Zoe")).player().id();
  for (int start = 0; start < 2; ++start) {
    EXPECT_THAT(found(" zoe\n"), testing::UnorderedElementsAre("Zoë", "ZOE", "zoe", "Zoey"));
    EXPECT_THAT(found("ZOLTAN"), ElementsAre("Zoltán"));
    EXPECT_THAT(found("100%"), ElementsAre("100%"));
    EXPECT_THAT(found("a_"), ElementsAre("a_b"));
    EXPECT_THAT(found("山"), ElementsAre("山田"));
    EXPECT_THAT(found(amy), ElementsAre("amy"));
    EXPECT_THAT(found("auth0|Zoe"), ElementsAre("amy"));
    EXPECT_THAT(found("auth0|zoe"), ElementsAre());
    EXPECT_THAT(found("' OR 1=1 --"), ElementsAre());
    EXPECT_THAT(found("\u200b"), ElementsAre());
    // As 1.0.0 stored them.
    server.restart([&] { query("UPDATE players SET name_key = NULL, subject = NULL"); });
  }
  ok(server.player(Protocol::kHttp, "amy").update_player("Zoom"));
  delete_player(server.token("Zoltán"));
  EXPECT_THAT(found("amy"), ElementsAre());
  EXPECT_THAT(found("zo"), testing::AllOf(testing::SizeIs(5), testing::Contains("Zoom")));
  EXPECT_EQ(refusal(admin<v1::FindPlayersResponse, v1::FindPlayersRequest>("FindPlayers",
                                                                           R"({"text": " "})")),
            invalid("text"));
  EXPECT_EQ(refusal(admin<v1::FindPlayersResponse, v1::FindPlayersRequest>(
                "FindPlayers", R"({"text": "a", "pageToken": "x"})")),
            invalid("pageToken"));
}

TEST_P(Support, SeesAPlayerAndTheWinnersAndGivesALostAccountBack) {
  const std::string desk = ok(create_token("desk", "SUPPORT")).token();
  const v1::SignInResponse zed = known("zed's");
  const std::string amy = id_of(server.token("amy"));
  // With the clock standing still, these come faster than a person's could.
  while (summary(zed.player().id()).flags().empty()) ok(play(zed.token(), winning));
  const int score = ok(play(server.token("amy"), winning)).progress().score();

  const v1::GetPlayerSummaryResponse shown = summary(amy);
  EXPECT_EQ(
      std::tuple(shown.devices_size(), shown.runs_size(), shown.flags_size(), shown.ranks_size()),
      std::tuple(1, 1, 0, 2));
  const v1::BoardRank& rank = shown.ranks(0);
  EXPECT_EQ(std::tuple(rank.board(), rank.rank(), rank.total_size(), rank.score()),
            std::tuple("birds.all-time", 2, 2, score));

  const auto results = [&] {
    return ok(admin<v1::ListBoardResultsResponse, v1::ListBoardResultsRequest>(
        "ListBoardResults", R"({"board": "birds.weekly.2027-W02"})", desk));
  };
  const auto row = [&](int index) {
    const v1::BoardResult own = results().results(index);
    return std::tuple(own.rank(), own.player_id(), own.subject(), own.flagged());
  };
  EXPECT_EQ(row(0), std::tuple(1, zed.player().id(), "zed's", true));
  EXPECT_EQ(row(1), std::tuple(2, amy, "", false));
  EXPECT_FALSE(results().settled());
  std::string open =
      ok(server.visitor(Protocol::kHttp)
             .list_entries(parse<v1::ListEntriesRequest>(R"({"board": "birds.weekly"})")))
          .SerializeAsString();
  open += ok(export_text(server.visitor(Protocol::kHttp), "birds.weekly"));
  EXPECT_THAT(open, testing::AllOf(HasSubstr(zed.player().id()), testing::Not(HasSubstr("zed's"))));

  ban(zed.player().id(), desk);
  const v1::GetPlayerSummaryResponse banned = summary(zed.player().id());
  EXPECT_EQ(std::tuple(banned.player().banned(), banned.ranks_size(),
                       banned.audit_events(0).reason(), banned.audit_events(0).actor()),
            std::tuple(true, 0, "a test", "desk"));
  EXPECT_EQ(ok(call<v1::ExportPlayerResponse, v1::ExportPlayerRequest>("PlayerService/ExportPlayer",
                                                                       "{}", zed.token()))
                .audit_events(0)
                .actor(),
            "");

  const auto use_code_after = [&](std::chrono::minutes wait, const std::string& device) {
    v1::SignInRequest request;
    request.set_device_secret(secret_of(device));
    request.set_link_code(
        ok(admin<v1::AdminServiceCreateLinkCodeResponse, v1::AdminServiceCreateLinkCodeRequest>(
               "CreateLinkCode", about(amy), desk))
            .link_code());
    EXPECT_THAT(
        summary(amy).audit_events(0).DebugString(),
        testing::AllOf(HasSubstr("CreateLinkCode"), testing::Not(HasSubstr(request.link_code()))));
    server.clock().advance(wait);
    return server.visitor(Protocol::kHttp).sign_in(request);
  };
  EXPECT_EQ(ok(use_code_after(0min, "new phone")).player().id(), amy);
  EXPECT_EQ(ok(use_code_after(24h - 1min, "new tablet")).player().id(), amy);
  EXPECT_EQ(refusal(use_code_after(24h, "late")), "CODE_NOT_FOUND LINK_CODE_INVALID linkCode");
  server.clock().advance(24h);
  wait_for_learner([&](const std::string& sql) { return query(sql); });
  EXPECT_TRUE(results().settled());
}

TEST_P(Support, ATokenHasOnlyItsListIsNamedInTheLogAndCanBeRevoked) {
  const std::string desk = ok(create_token("desk@studio.example", "SUPPORT")).token();
  const std::string deploy = ok(create_token("deploy", "FULL")).token();
  EXPECT_EQ(refusal(create_token("deploy", "SUPPORT")), "CODE_ALREADY_EXISTS NAME_IN_USE name");
  for (const char* name : {"admin", "", "Two Words"})
    EXPECT_EQ(refusal(create_token(name, "FULL")), invalid("name"));
  EXPECT_EQ(refusal(create_token("none", "UNSPECIFIED")), invalid("role"));
  server.restart();

  const auto holder_of = [&](const std::string& token) {
    const auto own =
        ok(admin<v1::GetAdminTokenResponse, v1::GetAdminTokenRequest>("GetAdminToken", "{}", token))
            .admin_token();
    return own.name() + " " + v1::AdminRole_Name(own.role());
  };
  EXPECT_THAT((Words{holder_of(desk), holder_of(deploy), holder_of({})}),
              ElementsAre("desk@studio.example ADMIN_ROLE_SUPPORT", "deploy ADMIN_ROLE_FULL",
                          "admin ADMIN_ROLE_FULL"));

  std::set<std::string> allowed;
  for (const auto* method : every_method()) {
    if (method->service()->name() != "AdminService") continue;
    if (refusal(server.raw_reply(Protocol::kHttp, *method, "", desk)) !=
        "CODE_PERMISSION_DENIED ADMIN_ONLY")
      allowed.insert(method->name());
  }
  EXPECT_THAT(allowed, ElementsAre("BanPlayer", "CreateLinkCode", "FindPlayers", "GetAdminToken",
                                   "GetCatalogueStats", "GetPlayerSummary", "ListAuditEvents",
                                   "ListBoardResults", "ListFlaggedRuns", "RenamePlayer",
                                   "RestoreRun", "UnbanPlayer", "UnlinkDevice", "VoidRun"));

  v1::ImportLevelsRequest import;
  *import.add_levels() = easy_level(v1::GAME_BIRDS, 0);
  *import.add_levels() = easy_level(v1::GAME_BIRDS, 1);
  const std::string id =
      ok(server.channel(Protocol::kHttp)
             .call<v1::ImportLevelsResponse>("AdminService/ImportLevels", import, deploy))
          .results(1)
          .id();
  ok(admin<v1::RetireLevelsResponse, v1::RetireLevelsRequest>(
      "RetireLevels", R"({"ids": [")" + id + "\"]}", deploy));
  EXPECT_EQ(revoke("deploy"), "ok");
  EXPECT_EQ(revoke("deploy"), "CODE_NOT_FOUND NOT_FOUND name");
  EXPECT_EQ(revoke("admin"), invalid("name"));
  const auto list = [&](const std::string& token) {
    return admin<v1::ListAdminTokensResponse, v1::ListAdminTokensRequest>("ListAdminTokens", "{}",
                                                                          token);
  };
  EXPECT_EQ(refusal(list(deploy)), "CODE_UNAUTHENTICATED TOKEN_INVALID");
  EXPECT_EQ(ok(list({})).admin_tokens_size(), 1);

  Words log;
  const auto page = ok(admin<v1::ListAuditEventsResponse, v1::ListAuditEventsRequest>(
      "ListAuditEvents", "{}", desk));
  for (const v1::AuditEvent& event : page.events())
    log.push_back(event.actor() + " " + event.action() + " " + event.detail());
  EXPECT_THAT(log,
              ElementsAre("admin RevokeAdminToken deploy", "deploy RetireLevels 1 retired " + id,
                          "deploy ImportLevels 2 given for the catalogue; 1 new of birds",
                          "admin CreateAdminToken deploy, full",
                          "admin CreateAdminToken desk@studio.example, for support",
                          "admin ImportLevels 1 given for the catalogue; 1 new of birds"));
}

}  // namespace
}  // namespace stonecutter::test
