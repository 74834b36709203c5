#include "playlists/playlist_server.h"
#include "support/threads.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;

class PlaylistReplicas : public testing::Test {
 protected:
  Postgres database;
  SumsReplica one{database};
  SumsReplica two{database};
};

TEST_F(PlaylistReplicas, ShareOnePlaylistOneListAndOneCountOfRuns) {
  const auto replica = [&](int i) -> SumsReplica& { return i % 2 == 0 ? one : two; };
  const auto created = all_at_once(4, [&](int i) {
    return ok(replica(i).create(R"("fresh": {"count": 2}, "repeat": "REPEAT_DAILY", "runs": 2)"))
                   .created()
               ? 1
               : 0;
  });
  EXPECT_EQ(std::ranges::count(created, 1), 1);
  // Further on than any levels have been made for.
  for (SumsReplica* own : {&one, &two}) own->server.clock().advance(72h);
  const Words firsts =
      all_at_once(6, [&](int i) { return replica(i).progress(std::to_string(i)).level().id(); });
  EXPECT_THAT(firsts, testing::Each(firsts[0]));

  int runs = 0;
  for (int i = 0; replica(i).send(resign()); ++i) {
    ++runs;
    if (!replica(i + 1).send(PlaylistCalls::restart())) break;
  }
  EXPECT_EQ(runs, 2);
  EXPECT_EQ(refusal(one.send(PlaylistCalls::restart())), kForbidden);
}

TEST_F(PlaylistReplicas, OneThatHasNotHeardOfAClosingTakesNoMove) {
  ok(one.create(PlaylistCalls::fixed(one.import_levels(3))));
  const v1::Progress before = two.win().progress();
  // A closing of which no replica is notified.
  database.query(R"(DO $$ BEGIN
      UPDATE playlists SET closed = start + 1, revision = revision + 1;
      INSERT INTO changes (kind, subject) SELECT 9, number FROM playlists; END $$)");
  EXPECT_EQ(refusal(two.send(PlaylistCalls::winning(before.level()), "amy", before.turn())),
            kForbidden);
  EXPECT_EQ(two.scores(), "amy:100");
}

TEST_F(PlaylistReplicas, WhoseClocksDifferNeitherChangeNorSpoilWhatTheOtherDealt) {
  const std::string members =
      R"("fresh": {"count": 2}, "startTime": "2027-01-15T08:00:10Z", "endTime": "2027-01-16T00:00:00Z")";
  ok(one.create(members));
  two.server.clock().advance(20s);
  const std::string first = two.progress().level().id();
  two.win();
  EXPECT_EQ(refusal(one.replace(first)), frozen("levelId"));
  EXPECT_EQ(refusal(one.update(members + R"(, "runs": 2)")), frozen("playlist.runs"));
  ok(one.close());
  wait_until([&] { return one.scores() == two.scores(); });
  const evidence::ExportReport report = one.verified(ok(one.exported()));
  EXPECT_EQ(std::pair(report.problem, report.entries), std::pair(std::string(), 1));
}

}  // namespace
}  // namespace stonecutter::test
