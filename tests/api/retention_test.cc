#include <gmock/gmock.h>

#include "store/sqlite/backup.h"
#include "support/contest.h"
#include "support/database.h"
#include "support/process.h"
#include "support/waiting.h"

namespace stonecutter::test {

// What is removed, when, and what a restore brings back.

namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class Retention : public Contest {
 protected:
  Retention() : Contest([](cli::ServerOptions& options) { options.service.keep_moves_days = 7; }) {}

  v1::Run whole_run(int wins) {
    win("amy", wins);
    start_over("amy");
    return latest_run("amy");
  }

  std::vector<v1::Run> runs() {
    const auto page = ok(server.player(GetParam(), "amy")
                             .list_runs(parse<v1::ListRunsRequest>(R"({"game": "GAME_BIRDS"})")));
    return {page.runs().begin(), page.runs().end()};
  }

  // The chore looks again once an hour has passed.
  void wait_for_moves(int left) {
    wait_until([&] {
      server.clock().advance(1h);
      return count_rows(server, "moves") <= left;
    });
    EXPECT_EQ(count_rows(server, "moves"), left);
  }
};

RUN_OVER_BOTH_PROTOCOLS(Retention);

TEST_P(Retention, ARunWithoutItsMovesKeepsItsReceiptAndTakesNoVoidedRunsPlace) {
  const v1::Run lesser = whole_run(1);
  const v1::Run best = whole_run(2);
  server.clock().advance(8 * 24h);
  // The best run's two wins and its resignation.
  wait_for_moves(3);
  const v1::Run kept = runs().at(1);
  EXPECT_EQ(std::tuple(kept.moves_removed(), kept.receipt(), runs().at(0).moves_removed()),
            std::tuple(true, lesser.receipt(), false));
  EXPECT_EQ(ok(server.player(GetParam(), "amy").export_player()).histories(0).runs_size(), 2);
  for (const char* board : {"birds.all-time", "birds.weekly.2027-W02"}) {
    const evidence::ExportReport report = verified(ok(exported(board)), lesser.receipt());
    EXPECT_EQ(std::tuple(report.problem, report.entries, report.omissions), std::tuple("", 1, 0));
  }

  ASSERT_EQ(moderate<v1::VoidRunRequest>("VoidRun", "runId", best.id()), "ok");
  for (int start = 0; start < 2; ++start, server.restart()) {
    EXPECT_EQ(ranks(), "");
    EXPECT_THAT(verified(ok(exported()), lesser.receipt()).about_receipt,
                HasSubstr("OMISSION_REASON_DELETED"));
  }
  ASSERT_EQ(moderate<v1::RestoreRunRequest>("RestoreRun", "runId", best.id()), "ok");
  EXPECT_EQ(verified(ok(exported())).entries, 1);
}

TEST_P(Retention, AnUnfinishedRunKeepsItsMovesUntilItHasEnded) {
  whole_run(3);
  win("amy");
  server.clock().advance(30 * 24h);
  wait_for_moves(5);
  play("amy", resign());
  server.clock().advance(8 * 24h);
  wait_for_moves(4);
}

TEST_P(Retention, AClockThatIsAheadForAWhileRemovesNothing) {
  play("amy", miss(game), 2);
  server.clock().advance(8 * 24h);
  play("amy", miss(game));
  wait_for_moves(1);
  server.clock().advance(59min);
  server.clock().step(30 * 24h);
  // A pass is due, and another chore shows that it has had its turn.
  for (int minute = 0; minute < 3; ++minute) {
    ok(server.player(GetParam(), "amy").update_player("amy"));
    wait_until([&] {
      server.clock().advance(500ms);
      return count_rows(server, "changes") == 1;
    });
  }
  EXPECT_EQ(count_rows(server, "moves"), 1);
}

TEST_P(Retention, TheFeedIsTrimmedAndBoardsGoOn) {
  win("amy", 3);
  ASSERT_GT(count_rows(server, "changes"), 6);
  wait_until([&] {
    server.clock().advance(1min);
    return count_rows(server, "changes") == 1;
  });
  win("zed", 4);
  EXPECT_EQ(ranks(), "1:zed 2:amy");
}

TEST_P(Retention, ALongHistoryIsErasedAfterItsPlayerAndTheirNameLeavesEveryFile) {
  const std::string name = "Anastasia Zebedee";
  win(name);
  win("amy");
  server.restart([&] {
    write_database(server).run_script(R"(
        WITH RECURSIVE ids (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM ids WHERE n < 3000)
        INSERT INTO audit (time, action, player, detail, reason)
        SELECT 0, 'RenamePlayer', id, display_name, '' FROM ids, players WHERE display_name != 'amy')");
  });
  Client client = server.player(GetParam(), name);
  ok(client.update_player(name));
  int events = 0;
  for (v1::ExportPlayerResponse page; events == 0 || !page.next_page_token().empty();
       events += page.audit_events_size())
    page = ok(client.export_player(page.next_page_token()));
  EXPECT_EQ(events, 3'000);

  ok(client.delete_player());
  const evidence::ExportReport report = verified(ok(exported()));
  EXPECT_EQ(std::tuple(report.entries, report.omissions), std::tuple(1, 1));
  EXPECT_THAT(
      ok(server.admin<v1::ListAuditEventsResponse>("ListAuditEvents", v1::ListAuditEventsRequest()))
          .DebugString(),
      testing::Not(HasSubstr(name)));
  // Another process reads them: closing a file here would drop this one's locks on it.
  wait_until([&] {
    return Process({"/bin/grep", "-rq", name, server.folder() / "data"}).wait().status == 1;
  });
  EXPECT_EQ(count_rows(server, "erasures"), 0);
}

TEST_P(Retention, SigningOutAfterARestoreEndsTheTokensOfBeforeIt) {
  Client client = server.player(GetParam(), "amy");
  std::string backup;
  ok(server.channel(GetParam())
         .stream<v1::BackupResponse>(
             "AdminService/Backup", v1::BackupRequest(),
             [&](const auto& part) { backup += part.data(); }, server.admin_token()));
  ok(client.sign_out_everywhere());
  const std::string token = server.token("amy");
  server.clock().advance(1min);
  server.options().data_dir = server.folder() / "restored";
  server.restart([&] {
    store::restore_backup(server.folder().write("backup", backup), server.options().data_dir);
  });
  ok(server.player(GetParam(), "amy").sign_out_everywhere());
  EXPECT_THAT(refusal(server.channel(GetParam())
                          .call<v1::GetPlayerResponse>("PlayerService/GetPlayer",
                                                       v1::GetPlayerRequest(), token)),
              HasSubstr("TOKEN_INVALID"));
}

}  // namespace

}  // namespace stonecutter::test
