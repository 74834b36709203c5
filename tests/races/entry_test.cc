#include "races/racing.h"
#include "support/threads.h"

namespace stonecutter::test {
namespace {

constexpr const char* kBusy = "CODE_FAILED_PRECONDITION ALREADY_IN_RACE";
constexpr const char* kPolling = R"({"existingOnly": true})";

class RaceEntry : public Racing {};
RUN_OVER_BOTH_PROTOCOLS(RaceEntry);

TEST_P(RaceEntry, ACodeLetsOthersInUntilTheRaceIsFull) {
  const v1::Race race = ok(as("amy").create_race(game, 3));
  EXPECT_THAT(race.code(), testing::MatchesRegex("[0-9A-Z]{6}"));
  EXPECT_SAME(ok(as("amy").create_race(game, 3)), race);
  EXPECT_EQ(refusal(as("amy").create_race(game, 4)), kBusy);
  EXPECT_EQ(refusal(as("bob").create_race(game, 9)), invalid("size"));
  EXPECT_EQ(refusal(as("amy").start_race()), "CODE_FAILED_PRECONDITION TOO_FEW_RACERS");

  std::string typed = " " + race.code();
  std::ranges::transform(typed, typed.begin(), [](char letter) {
    return static_cast<char>(letter == '0' ? 'o' : std::tolower(letter));
  });
  const v1::Race joined = ok(as("bob").join_race(typed));
  EXPECT_SAME(ok(as("bob").join_race(typed)), joined);
  EXPECT_EQ(refusal(as("bob").start_race()), "CODE_PERMISSION_DENIED NOT_HOST");
  EXPECT_EQ(refusal(find("bob")), kBusy);
  EXPECT_EQ(progress("bob").phase(), v1::PHASE_WAITING);
  EXPECT_EQ(progress("bob").race_id(), race.id());

  EXPECT_EQ(ok(as("zed").join_race(race.code())).state(), v1::RACE_STATE_COUNTDOWN);
  EXPECT_EQ(refusal(as("eve").join_race(race.code())), "CODE_FAILED_PRECONDITION RACE_FULL code");
  EXPECT_EQ(refusal(as("eve").get_current_level(game, mode)),
            "CODE_FAILED_PRECONDITION NOT_IN_RACE");
  EXPECT_EQ(story(race), "joined joined joined countdown");
}

TEST_P(RaceEntry, AWrongOrStaleCodeIsNamed) {
  constexpr const char* kUnknown = "CODE_NOT_FOUND NOT_FOUND code";
  EXPECT_EQ(refusal(as("bob").join_race("UUUUUU")), kUnknown);
  EXPECT_EQ(refusal(as("bob").join_race(std::string("\0'", 2))), kUnknown);
  EXPECT_EQ(refusal(as("bob").join_race("")), invalid("code"));
  const v1::Race race = ok(as("amy").create_race(game));
  server.clock().advance(10min);
  EXPECT_EQ(refusal(as("bob").join_race(race.code())), "CODE_FAILED_PRECONDITION RACE_CLOSED code");
  EXPECT_EQ(look(race).race().state(), v1::RACE_STATE_CANCELED);
  EXPECT_NE(ok(as("amy").create_race(game)).id(), race.id());
  server.clock().advance(24h);
  EXPECT_EQ(refusal(as("bob").join_race(race.code())), kUnknown);
  EXPECT_EQ(story(race), "joined result");
}

TEST_P(RaceEntry, WhenTheHostLeavesTheNextHostsAndTheLastCancelsIt) {
  const v1::Race race = ok(as("amy").create_race(game));
  ok(as("bob").join_race(race.code()));
  ok(as("zed").join_race(race.code()));
  ok(as("amy").leave_race("0000000000000001"));
  EXPECT_EQ(look(race).race().racers_size(), 3);
  for (int again = 0; again < 2; ++again) ok(as("amy").leave_race());
  EXPECT_EQ(look(race).race().host_id(), id_of("bob"));
  EXPECT_EQ(look(race, 3).events().at(0).left().host_id(), id_of("bob"));
  EXPECT_EQ(refusal(as("amy").start_race()), "CODE_FAILED_PRECONDITION NOT_IN_RACE");
  ok(as("bob").leave_race(race.id()));
  ok(as("zed").leave_race());
  EXPECT_EQ(look(race).race().state(), v1::RACE_STATE_CANCELED);
  EXPECT_EQ(story(race), "joined joined joined left left left result");
}

TEST_P(RaceEntry, ThoseWhoAskForARematchMeetInOneRace) {
  const Names names{"amy", "bob", "zed"};
  const v1::Race last = gather(names);
  const auto again = [&](const std::string& name) { return as(name).create_rematch(last.id()); };
  constexpr const char* kClosed = "CODE_FAILED_PRECONDITION RACE_CLOSED rematchOf";
  EXPECT_EQ(refusal(again("amy")), kClosed);
  pass_countdown();
  for (const std::string& name : names) ok(as(name).leave_race());
  EXPECT_EQ(refusal(again("eve")), "CODE_NOT_FOUND NOT_FOUND rematchOf");

  const v1::Race abandoned = ok(again("bob"));
  EXPECT_SAME(ok(again("bob")), abandoned);
  ok(as("bob").leave_race());
  const auto replies =
      all_at_once(3, [&](int i) { return again(names.at(static_cast<std::size_t>(i))); });
  const v1::Race rematch = ok(again("zed"));
  EXPECT_NE(rematch.id(), abandoned.id());
  for (const auto& reply : replies) EXPECT_EQ(ok(reply).id(), rematch.id());
  EXPECT_EQ(story(rematch), "joined joined joined countdown");

  server.clock().advance(24h);
  EXPECT_EQ(refusal(again("amy")), kClosed);
}

TEST_P(RaceEntry, AJoinAsTheRaceStartsIsWhollyInOrOut) {
  for (int round = 0; round < 6; ++round) {
    const v1::Race race = ok(as("amy").create_race(game, 5));
    ok(as("bob").join_race(race.code()));
    const auto name = [](int i) { return "late " + std::to_string(i); };
    const auto results = all_at_once(6, [&](int i) {
      return refusal(i == round ? as("amy").start_race() : as(name(i)).join_race(race.code()));
    });
    int racers = 2;
    for (int i = 0; const std::string& result : results) {
      const bool joined = i != round && result == "ok";
      racers += joined ? 1 : 0;
      EXPECT_THAT(result, i == round ? testing::MatchesRegex("ok")
                                     : testing::MatchesRegex("ok|.* RACE_(FULL|CLOSED) code"));
      EXPECT_EQ(as(name(i++)).get_current_level(game, mode).value_or(v1::Progress()).race_id() ==
                    race.id(),
                joined);
    }
    EXPECT_EQ(look(race).race().racers_size(), racers);
    EXPECT_THAT(story(race), testing::MatchesRegex("(joined ){2,5}countdown"));
    server.clock().advance(6min);
  }
}

TEST_P(RaceEntry, APlayerWhoTriesEveryWayInAtOnceGetsOneSeat) {
  const Names codes{ok(as("bob").create_race(game)).code(), ok(as("zed").create_race(game)).code()};
  const auto seated = all_at_once(4, [&](int i) {
    if (i == 3)
      return find("amy").value_or(v1::FindRaceResponse()).state() == v1::SEARCH_STATE_SEARCHING;
    return (i == 2 ? as("amy").create_race(game)
                   : as("amy").join_race(codes[static_cast<std::size_t>(i)]))
        .has_value();
  });
  EXPECT_EQ(std::ranges::count(seated, true), 1);
}

TEST_P(RaceEntry, ASearchWidensCanBeCanceledAndTimesOut) {
  EXPECT_EQ(ok(find("amy", kPolling)).state(), v1::SEARCH_STATE_ENDED);
  const v1::FindRaceResponse first = ok(find("amy"));
  EXPECT_EQ(std::tuple(first.state(), first.rating_window(), first.rating().rating()),
            std::tuple(v1::SEARCH_STATE_SEARCHING, 100, 1'500));
  EXPECT_EQ(refusal(as("amy").create_race(game)), kBusy);
  server.clock().advance(59s);
  server.restart();
  EXPECT_EQ(ok(find("amy", kPolling)).rating_window(), 1'280);
  server.clock().advance(1s);
  EXPECT_EQ(ok(find("bob")).state(), v1::SEARCH_STATE_SEARCHING);
  EXPECT_EQ(ok(find("amy", kPolling)).state(), v1::SEARCH_STATE_ENDED);
  // As for a replica whose clock is behind.
  server.clock().step(-1s);
  EXPECT_EQ(ok(find("bob", kPolling)).state(), v1::SEARCH_STATE_SEARCHING);
  ok(as("bob").leave_race());
  EXPECT_EQ(ok(find("bob", kPolling)).state(), v1::SEARCH_STATE_ENDED);

  EXPECT_EQ(ok(find("amy")).state(), v1::SEARCH_STATE_SEARCHING);
  const v1::Race race = ok(find("zed")).race();
  EXPECT_TRUE(race.rated());
  const auto too_late =
      server.channel(GetParam())
          .call<v1::LeaveRaceResponse>("RaceService/LeaveRace",
                                       parse<v1::LeaveRaceRequest>(R"({"searchOnly": true})"),
                                       server.token("amy"));
  EXPECT_SAME(ok(too_late).race(), race);
  EXPECT_SAME(ok(find("amy", kPolling)).race(), race);
}

TEST_P(RaceEntry, PlayersFarApartInRatingWaitUntilTheWindowReaches) {
  match({"amy", "zed"});
  pass_countdown();
  ok(as("zed").leave_race());
  win("amy", 5);
  // They are now 325 apart.
  ok(find("amy"));
  server.clock().advance(11s);
  EXPECT_EQ(ok(find("zed")).state(), v1::SEARCH_STATE_SEARCHING);
  server.clock().advance(1s);
  EXPECT_EQ(ok(find("zed", kPolling)).state(), v1::SEARCH_STATE_MATCHED);
}

TEST_P(RaceEntry, ACrowdOfSearchersIsSplitIntoWholeFields) {
  const auto name = [](int i) { return "racer " + std::to_string(i); };
  all_at_once(12, [&](int i) { return ok(find(name(i), R"({"size": 4})")); });
  std::map<std::string, int> sizes;
  for (int i = 0; i < 12; ++i) ++sizes[ok(find(name(i), kPolling)).race().id()];
  EXPECT_THAT(sizes, testing::AllOf(testing::SizeIs(3),
                                    testing::Each(testing::Pair(testing::SizeIs(16), 4))));
}

}  // namespace
}  // namespace stonecutter::test
