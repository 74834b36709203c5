#include <future>
#include <latch>

#include "races/racing.h"
#include "support/database.h"
#include "support/metric.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

class RaceWatch : public Racing {
 protected:
  // Returns once the stream is open. The future has its events, once it has ended.
  std::future<std::vector<std::string>> follow(const v1::Race& race, int after) {
    const auto open = std::make_shared<std::promise<void>>();
    auto opened = open->get_future();
    auto events = std::async(std::launch::async, [this, race, after, open] {
      std::vector<std::string> seen;
      bool first = true;
      const auto end = watch(race, after, [&](const v1::WatchRaceResponse& message) {
        if (std::exchange(first, false)) open->set_value();
        if (message.has_event()) seen.push_back(message.event().DebugString());
      });
      if (first) open->set_value();
      if (!end) seen.push_back(refusal(end));
      return seen;
    });
    opened.wait();
    return events;
  }

  std::vector<std::string> polled(const v1::Race& race, int after) {
    std::vector<std::string> seen;
    for (auto page = look(race, after); !page.events().empty(); page = look(race, after)) {
      for (const v1::RaceEvent& event : page.events()) {
        EXPECT_EQ(event.number(), ++after);
        seen.push_back(event.DebugString());
      }
    }
    return seen;
  }
};
RUN_OVER_BOTH_PROTOCOLS(RaceWatch);

TEST_P(RaceWatch, AStreamResumesFromAnyNumberAndSaysWhatPollingSays) {
  const v1::Race race = ok(as("amy").create_race(game, 2));
  auto from_the_start = follow(race, 0);
  ok(as("zed").join_race(race.code()));
  pass_countdown();
  auto up_to_date = follow(race, 3);
  play("zed", miss(game), 250);
  auto far_behind = follow(race, 2);
  win("amy", 5);
  ok(as("zed").leave_race());
  const int last = look(race).race().last_event();
  EXPECT_EQ(last, 260);
  EXPECT_EQ(from_the_start.get(), polled(race, 0));
  EXPECT_EQ(up_to_date.get(), polled(race, 3));
  EXPECT_EQ(far_behind.get(), polled(race, 2));
  EXPECT_EQ(follow(race, last - 1).get(), polled(race, last - 1));
  EXPECT_THAT(follow(race, last).get(), testing::IsEmpty());
  EXPECT_THAT(follow(race, last + 1).get(), testing::ElementsAre(invalid("afterEvent")));
  EXPECT_THAT(polled(race, 0).at(1), testing::HasSubstr("zed"));
}

TEST_P(RaceWatch, ARaceOutlastsARestartAndEndsAtItsLimitWithNobodyPlaying) {
  const v1::Race race = match({"amy", "zed"});
  pass_countdown();
  win("zed");
  auto interrupted = follow(race, 4);
  server.restart();
  EXPECT_THAT(interrupted.get(), testing::ElementsAre("CODE_UNAVAILABLE SHUTTING_DOWN"));
  auto resumed = follow(race, 4);
  server.clock().advance(7min);
  EXPECT_THAT(resumed.get(), testing::ElementsAre(testing::HasSubstr("RACE_STATE_FINISHED")));
  EXPECT_EQ(ranks("birds.rating"), "1:zed 2:amy");
  EXPECT_SAME(look(race).race().end_time(), race.end_time());
  EXPECT_SAME(latest_run("amy").end_time(), race.end_time());
}

TEST_P(RaceWatch, APlayerHasSixteenStreamsAtMost) {
  const v1::Race race = ok(as("amy").create_race(game));
  std::vector<std::future<std::vector<std::string>>> streams;
  while (streams.size() < 16) streams.push_back(follow(race, 1));
  EXPECT_THAT(follow(race, 1).get(),
              testing::ElementsAre("CODE_RESOURCE_EXHAUSTED TOO_MANY_STREAMS"));
  ok(as("amy").leave_race());
  for (auto& stream : streams) EXPECT_EQ(stream.get().size(), 2);
}

TEST_P(RaceWatch, AClosedStreamFreesItsPlaceThoughNoHeartbeatIsDue) {
  v1::WatchRaceRequest request;
  request.set_race_id(ok(as("amy").create_race(game)).id());
  const std::string token = server.token("amy");
  for (int stream = 0; stream < 20; ++stream) {
    std::stop_source enough;
    const auto end = server.channel(GetParam())
                         .stream<v1::WatchRaceResponse>("RaceService/WatchRace", request,
                                                        [&](const auto&) { enough.request_stop(); },
                                                        token, {enough.get_token()});
    ASSERT_TRUE(enough.stop_requested()) << refusal(end);
  }
  wait_until([] { return metric("stonecutter_race_watchers") == 0; });
}

TEST_P(RaceWatch, AWatcherThatStopsReadingIsDropped) {
  // What gRPC's client takes into its buffer earns it this much for each 64 KiB.
  server.options().request_timeout_ms = 200;
  server.restart();
  const v1::Race race = gather({"amy", "zed"});
  // More than the sockets between them hold: each is padded by a field that the server passes on.
  v1::RaceEvent padded;
  padded.set_player_id(std::string(50'000, 'x'));
  write_database(server).run(R"(
      WITH RECURSIVE more (number) AS (SELECT 4 UNION ALL SELECT number + 1 FROM more WHERE number < 1000)
      INSERT INTO race_events (race, number, message) SELECT id, number, ?1 FROM more, races)",
                             store::Blob{padded.SerializeAsString()});
  int messages = 0;
  const auto end = watch(race, 3, [&](const auto&) {
    if (messages++ == 0) wait_until([] { return metric("stonecutter_race_watchers") == 0; });
  });
  EXPECT_FALSE(end);
  EXPECT_LT(messages, 997);
}

}  // namespace
}  // namespace stonecutter::test
