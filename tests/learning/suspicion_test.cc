#include <gmock/gmock.h>

#include "bench/learning/memory.h"
#include "learning/fair_play.h"

namespace stonecutter::learning {
namespace {

using rules::Event;
using testing::ElementsAre;
using testing::HasSubstr;

// Each level is new, and the best plausible player wins it half the time.
class Suspicions : public testing::Test {
 protected:
  // The last move's finding.
  std::optional<Finding> play(std::initializer_list<Event> events, int mode = 1) {
    memory.levels.push_back({500});
    return play_again(events, mode);
  }

  std::optional<Finding> play_again(std::initializer_list<Event> events, int mode = 1) {
    const std::size_t level = memory.levels.size() - 1;
    std::optional<Finding> finding;
    for (const Event event : events) {
      const Move move{.event = event, .loses_run = event == Event::kResign, .rated = 500};
      finding =
          judge({move, mode, run, 50, score}, memory.subjects(player, level), bar, &memory.scores);
      memory.learn(player, level, move);
    }
    return finding;
  }

  // 0 if it takes more than 200.
  int levels_until_found(const std::function<std::optional<Finding>()>& play_one) {
    for (int levels = 1; levels <= 200; ++levels) {
      if (auto finding = play_one()) {
        found = *finding;
        return levels;
      }
    }
    return 0;
  }
  int wins_until_found() {
    return levels_until_found([&] { return play({Event::kWin}); });
  }

  bench::Memory memory;
  bench::Memory::Player player;
  FirstBar bar{.skill = 0};
  std::int64_t run = 1;
  int score = 0;
  Finding found;
};

TEST_F(Suspicions, FollowAPlayerThroughResignationsAndNameEachRunThatTheyRestOn) {
  const int plain = wins_until_found();
  EXPECT_THAT(found.evidence, HasSubstr("first-try wins"));
  player = {};
  for (int i = 0; i < 9; ++i) play({Event::kMiss, Event::kSkip});
  int levels = 0;
  EXPECT_EQ(levels_until_found([&] {
              if (levels++ % 5 == 0) {
                play({Event::kResign});
                ++run;
              }
              return play({Event::kWin});
            }),
            plain);
  EXPECT_THAT(found.runs, ElementsAre(2, 3, 4));
}

TEST_F(Suspicions, AreNotShedByMissingFirstOrByThrowingLevelsInOtherModes) {
  EXPECT_GT(levels_until_found([&] { return play({Event::kMiss, Event::kWin}); }), 0);
  EXPECT_THAT(found.evidence, HasSubstr("wins within 2 tries"));
  player = {};
  const int plain = wins_until_found();
  player = {};
  int other = 100;
  EXPECT_EQ(levels_until_found([&] {
              for (int i = 0; i < 10; ++i) play({Event::kSkip}, ++other);
              return play({Event::kWin});
            }),
            plain);
}

TEST_F(Suspicions, DoNotGrowOnALevelMetBeforeOrWithNoBar) {
  play({Event::kSkip});
  EXPECT_EQ(levels_until_found([&] { return play_again({Event::kWin}); }), 0);
  bar = {};
  EXPECT_EQ(wins_until_found(), 0);
}

TEST_F(Suspicions, FadeWithHonestPlay) {
  for (int i = 0; i < 100; ++i) play({Event::kWin});
  for (int i = 0; i < 3; ++i) play({Event::kSkip});
  EXPECT_FALSE(play({Event::kWin}));
}

TEST_F(Suspicions, TakeTheirBarFromFiveHundredPlayers) {
  const auto crowd_of = [&](int players, std::size_t wins_in_ten) {
    memory = {.levels = {30, {500}}};
    for (std::size_t i = 0; std::cmp_less(i, players); ++i) {
      bench::Memory::Player own;
      // One in ten is so good. The rest win half.
      for (std::size_t level = 0; level < 30; ++level) {
        const bool wins = ((3 * level) + (i / 10)) % 10 < (i % 10 == 0 ? wins_in_ten : 5);
        memory.learn(own, level, {wins ? Event::kWin : Event::kMiss});
      }
    }
    player = {};
    return wins_until_found();
  };
  const int first = wins_until_found();
  EXPECT_EQ(crowd_of(499, 9), first);
  EXPECT_GT(crowd_of(500, 9), 2 * first);
  bar = {};
  EXPECT_GT(crowd_of(500, 5), 0);
}

TEST_F(Suspicions, FindAScoreBeyondTheFirstBarAndThenBeyondThePopulations) {
  bar = {.score = 1'000};
  const auto is_found_at = [&](int points) {
    score = points;
    return play({Event::kMiss, Event::kWin}).has_value();
  };
  EXPECT_FALSE(is_found_at(1'000));
  EXPECT_TRUE(is_found_at(1'001));
  for (int runs = 0; runs < 2'000; ++runs) {
    player.state = {.meetings = 10, .credit = 5};
    // The few that lie far beyond the rest do not set it.
    score = runs < 10 ? 500'000 : 4'096;
    play({Event::kResign});
  }
  EXPECT_FALSE(is_found_at(11'000));
  EXPECT_TRUE(is_found_at(12'000));
}

}  // namespace
}  // namespace stonecutter::learning
