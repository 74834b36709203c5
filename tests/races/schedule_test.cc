// Players do whatever a seed says, several at a time. Whatever happens, the races must add up.
#include "levels/random.h"
#include "races/racing.h"
#include "support/threads.h"

namespace stonecutter::test {
namespace {

constexpr int kPlayers = 6;

class RaceSchedule : public Racing {
 protected:
  static std::string name_of(int player) { return "player " + std::to_string(player); }

  // Returns the race that it got into, if any.
  Result<v1::Race> act(Client& client, levels::Random random, const std::string& code) {
    const auto nothing = [](const auto&) { return v1::Race(); };
    const std::size_t choice = random.below(20);
    if (choice < 1) return client.create_race(game, 2 + static_cast<int>(random.below(3)));
    if (choice < 4) return client.join_race(code);
    if (choice < 5) return client.start_race();
    if (choice < 6) return client.leave_race().map([] { return v1::Race(); });
    if (choice < 9) {
      return client.find_race(parse<v1::FindRaceRequest>(R"({"game": "GAME_BIRDS", "size": 3})"))
          .map([](const auto& found) { return found.race(); });
    }
    return client.get_current_level(game, mode)
        .and_then([&](const v1::Progress& now) {
          return client.submit_move(game, now.turn(), choice < 13 ? miss(game) : winning_, mode);
        })
        .map(nothing);
  }

  // Returns whether it was rated.
  bool check(const v1::Race& race) {
    const v1::GetRaceResponse seen = look(race);
    EXPECT_THAT(
        story(race),
        testing::MatchesRegex("((joined|left) )+(countdown ((miss|level_beaten|left) )*)?result"));
    EXPECT_EQ(seen.events_size(), seen.race().last_event());
    if (seen.race().state() != v1::RACE_STATE_FINISHED) return false;
    const evidence::ExportReport report = verified(ok(exported(board_of(race))));
    EXPECT_EQ(report.problem, "");
    EXPECT_EQ(report.moves, std::ranges::count_if(seen.events(), [](const v1::RaceEvent& event) {
                return event.has_miss() || event.has_level_beaten();
              }));
    // A race in which nobody moved or left changes no rating.
    const bool rated = seen.race().rated() && !story(race).ends_with("countdown result");
    for (const v1::Racer& racer : seen.race().racers()) EXPECT_EQ(racer.has_new_rating(), rated);
    return rated;
  }

  void run_schedule(std::uint64_t seed) {
    winning_ = server.win(server.catalogue(game).at(0));
    std::vector<Client> clients;
    while (clients.size() < kPlayers)
      clients.push_back(as(name_of(static_cast<int>(clients.size()))));
    levels::Random random(seed);
    std::string code = "UUUUUU";
    for (int step = 0; step < 150; ++step) {
      const levels::Random own(random.bits());
      for (const auto& result : all_at_once(kPlayers, [&](int i) {
             return act(clients[static_cast<std::size_t>(i)],
                        own.fork(static_cast<std::uint64_t>(i)), code);
           })) {
        if (result && result->state() == v1::RACE_STATE_WAITING) code = result->code();
        ASSERT_THAT(refusal(result),
                    testing::MatchesRegex(
                        "ok|CODE_(FAILED_PRECONDITION|NOT_FOUND|ABORTED|PERMISSION_DENIED) .*"));
      }
      server.clock().advance(random.chance(0.02) ? 200s : 3s);
    }
    server.clock().advance(1h);
  }

 private:
  v1::Move winning_;
};
RUN_OVER_BOTH_PROTOCOLS(RaceSchedule);

TEST_P(RaceSchedule, EveryRaceEndsOnceVerifiesAndIsRatedOnce) {
  run_schedule(GetParam() == Protocol::kGrpc ? 1 : 2);
  int all_rated = 0;
  for (int player = 0; player < kPlayers; ++player) {
    int rated = 0;
    const v1::ExportPlayerResponse all = ok(as(name_of(player)).export_player());
    for (const v1::Race& race : all.histories().at(0).races()) rated += check(race) ? 1 : 0;
    EXPECT_EQ(all.histories(0).rating().races(), rated);
    EXPECT_EQ(refusal(as(name_of(player)).get_race({})), "CODE_FAILED_PRECONDITION NOT_IN_RACE");
    all_rated += rated;
  }
  EXPECT_GT(all_rated, 0);
  EXPECT_EQ(verified(ok(exported("birds.rating"))).problem, "");
}

}  // namespace
}  // namespace stonecutter::test
